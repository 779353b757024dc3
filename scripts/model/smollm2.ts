import { type FileHandle, open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Tensor, type Value, writeGguf } from "./gguf.js";

export const CHECKPOINT_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

const MOSTLY_Q8_0 = 7;
const TOKEN_TYPE = { normal: 1, control: 3 };

/** llama.cpp's name for each part of the checkpoint. */
const PART_NAMES: Record<string, string> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

interface Config {
  bos_token_id: number;
  eos_token_id: number;
  hidden_size: number;
  intermediate_size: number;
  max_position_embeddings: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  num_key_value_heads: number;
  rms_norm_eps: number;
  rope_theta: number;
}

interface Tokenizer {
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
  added_tokens: { content: string; special: boolean }[];
}

interface StoredTensor {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

/** Turns the `CHECKPOINT_FILES` in `folder` into a GGUF file. */
export async function convertSmolLm2(name: string, folder: string, path: string): Promise<void> {
  const json = async <T>(file: string): Promise<T> => JSON.parse(await readFile(join(folder, file), "utf8"));
  const config = await json<Config>("config.json");
  const { model, added_tokens } = await json<Tokenizer>("tokenizer.json");
  const { chat_template } = await json<{ chat_template: string }>("tokenizer_config.json");

  const tokens: string[] = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  const control = new Set(added_tokens.filter((token) => token.special).map((token) => token.content));
  const headSize = config.hidden_size / config.num_attention_heads;

  const metadata: Record<string, Value> = {
    "general.architecture": "llama",
    "general.name": name,
    "general.file_type": MOSTLY_Q8_0,
    "llama.context_length": config.max_position_embeddings,
    "llama.embedding_length": config.hidden_size,
    "llama.block_count": config.num_hidden_layers,
    "llama.feed_forward_length": config.intermediate_size,
    "llama.attention.head_count": config.num_attention_heads,
    "llama.attention.head_count_kv": config.num_key_value_heads,
    "llama.attention.layer_norm_rms_epsilon": { float: config.rms_norm_eps },
    "llama.rope.dimension_count": headSize,
    "llama.rope.freq_base": { float: config.rope_theta },
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": Int32Array.from(
      tokens,
      (token) => TOKEN_TYPE[control.has(token) ? "control" : "normal"],
    ),
    "tokenizer.ggml.merges": model.merges.map((pair) => [pair].flat().join(" ")),
    "tokenizer.ggml.bos_token_id": config.bos_token_id,
    "tokenizer.ggml.eos_token_id": config.eos_token_id,
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": chat_template,
  };

  const weights = await open(join(folder, "model.safetensors"));
  try {
    await writeGguf(path, metadata, await tensorsIn(weights, headSize));
  } finally {
    await weights.close();
  }
}

/** A safetensors file is the length of a JSON index, the index, then the data. */
async function tensorsIn(file: FileHandle, headSize: number): Promise<Tensor[]> {
  const read = async (start: number, end: number): Promise<Buffer> =>
    (await file.read(Buffer.alloc(end - start), 0, end - start, start)).buffer;
  const dataStart = 8 + Number((await read(0, 8)).readBigUInt64LE());
  const { __metadata__, ...index }: Record<string, StoredTensor> = JSON.parse(String(await read(8, dataStart)));

  return Object.entries(index).map(([source, { dtype, shape, data_offsets }]) => {
    const [, layer, part = ""] = source.match(/^model\.(?:layers\.(\d+)\.)?(?:\w+\.)?(\w+)\.weight$/) ?? [];
    if (dtype !== "BF16" || !PART_NAMES[part]) throw new Error(`Cannot convert the ${dtype} tensor ${source}.`);
    return {
      name: `${layer ? `blk.${layer}.` : ""}${PART_NAMES[part]}.weight`,
      shape,
      async read(): Promise<Float32Array> {
        const weights = widen(await read(dataStart + data_offsets[0], dataStart + data_offsets[1]));
        return part === "q_proj" || part === "k_proj" ? pairRows(weights, shape, headSize) : weights;
      },
    };
  });
}

/** A bfloat16 is the upper half of a float32. */
function widen(bytes: Buffer): Float32Array {
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const bits = new Uint32Array(halves);
  for (let i = 0; i < bits.length; i++) bits[i] = (bits[i] as number) << 16;
  return new Float32Array(bits.buffer);
}

/** Rotary embeddings turn pairs of rows. The checkpoint keeps a pair half a head apart; llama.cpp wants it adjacent. */
function pairRows(weights: Float32Array, [rows = 0, width = 0]: number[], headSize: number): Float32Array {
  const paired = new Float32Array(weights.length);
  for (let row = 0; row < rows; row++) {
    const inHead = row % headSize;
    const source = row - inHead + Math.floor(inHead / 2) + (inHead % 2) * (headSize / 2);
    paired.set(weights.subarray(source * width, (source + 1) * width), row * width);
  }
  return paired;
}
