/**
 * The reading adapter is a LoRA that this project trains for the default model. With it, that model reads people's
 * words better than from worked examples, and has no examples to wait for.
 */

export const ADAPTER_FILE = "reading-adapter.gguf";
/** A GGUF file gives its name near its start: the key, twelve bytes of type and length, and then the text. */
const NAME_OF_BASE = /general\.name.{12}smollm2[ _-]360m/is;

export async function takesAdapter(model: Blob): Promise<boolean> {
  return NAME_OF_BASE.test(await model.slice(0, 2048).text());
}
