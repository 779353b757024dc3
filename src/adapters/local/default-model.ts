/** What `localModel()` runs when it is given no model. `bytes` is the size of the download, rounded. */
export const DEFAULT_MODEL: { readonly name: string; readonly url: string; readonly bytes: number } = {
  name: "Qwen3 0.6B",
  url: "https://huggingface.co/Qwen/Qwen3-0.6B-GGUF/resolve/main/Qwen3-0.6B-Q8_0.gguf",
  bytes: 639_000_000,
};
