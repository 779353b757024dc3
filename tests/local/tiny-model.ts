import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeGguf } from "../../scripts/model/gguf.js";

const WIDTH = 32;
const TEMPLATE =
  "{% for m in messages %}{{ m.role }}: {{ m.content }}\n{% endfor %}{% if add_generation_prompt %}assistant: {% endif %}";

/** A real GGUF file that loads in an instant. A token is a character, and it writes `a` for ever. */
export async function tinyModel(name = "Tiny") {
  const printable = Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i));
  const tokens = [...new Set(["a", "<end>", "~~", "Ġ", "Ċ", ...printable])];
  const tensor = (name, ...shape) => ({
    name: `${name}.weight`,
    shape,
    read: async () =>
      new Float32Array(shape.reduce((a, b) => a * b))
        .fill(name.startsWith("blk") ? 0 : 1)
        .fill(2, 0, name === "token_embd" ? WIDTH : 0),
  });
  const folder = await mkdtemp(join(tmpdir(), "tiny-model-"));
  const path = join(folder, "tiny.gguf");
  await writeGguf(
    path,
    {
      "general.architecture": "llama",
      "general.name": name,
      "llama.context_length": 4096,
      "llama.embedding_length": WIDTH,
      "llama.block_count": 1,
      "llama.feed_forward_length": WIDTH,
      "llama.attention.head_count": 1,
      "llama.attention.layer_norm_rms_epsilon": { float: 1e-5 },
      "tokenizer.ggml.model": "gpt2",
      "tokenizer.ggml.pre": "smollm",
      "tokenizer.ggml.tokens": tokens,
      "tokenizer.ggml.merges": ["~ ~"],
      "tokenizer.ggml.bos_token_id": 1,
      "tokenizer.ggml.eos_token_id": 1,
      "tokenizer.chat_template": TEMPLATE,
    },
    [
      tensor("token_embd", tokens.length, WIDTH),
      ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => tensor(name, WIDTH)),
      ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) =>
        tensor(`blk.0.${name}`, WIDTH, WIDTH),
      ),
    ],
  );
  const bytes = await readFile(path);
  await rm(folder, { recursive: true });
  return bytes;
}
