import { open } from "node:fs/promises";

// The format: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md
const VERSION = 3;
const ALIGNMENT = 32;
const VALUE_TYPE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR_TYPE = { f32: 0, q8_0: 8 };
/** Q8_0 stores each 32 weights as a 16-bit scale and 32 signed bytes. */
const BLOCK_WEIGHTS = 32;
const BLOCK_BYTES = 34;

/** A bare number is stored as a uint32. */
export type Value = string | boolean | number | { float: number } | string[] | Int32Array;

export interface Tensor {
  name: string;
  /** Outermost first. */
  shape: number[];
  read(): Promise<Float32Array>;
}

/** Writes matrices as Q8_0 and vectors as they are, holding one tensor in memory at a time. */
export async function writeGguf(path: string, metadata: Record<string, Value>, tensors: Tensor[]): Promise<void> {
  const entries = Object.entries(metadata);
  const header = [Buffer.from("GGUF"), uint32(VERSION), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) header.push(text(key), typed(value));

  let offset = 0;
  for (const { name, shape } of tensors) {
    const weights = shape.reduce((product, size) => product * size);
    const isMatrix = shape.length > 1;
    header.push(text(name), uint32(shape.length), ...shape.toReversed().map(uint64));
    header.push(uint32(isMatrix ? TENSOR_TYPE.q8_0 : TENSOR_TYPE.f32), uint64(offset));
    offset += aligned(isMatrix ? (weights / BLOCK_WEIGHTS) * BLOCK_BYTES : weights * 4);
  }

  const file = await open(path, "w");
  try {
    await file.appendFile(padded(Buffer.concat(header)));
    for (const tensor of tensors) {
      const weights = await tensor.read();
      await file.appendFile(padded(tensor.shape.length > 1 ? quantize(weights) : bytesOf(weights)));
    }
  } finally {
    await file.close();
  }
}

function quantize(weights: Float32Array): Buffer {
  const blocks = Buffer.alloc((weights.length / BLOCK_WEIGHTS) * BLOCK_BYTES);
  for (let start = 0, at = 0; start < weights.length; start += BLOCK_WEIGHTS, at += BLOCK_BYTES) {
    let largest = 0;
    for (let i = 0; i < BLOCK_WEIGHTS; i++) largest = Math.max(largest, Math.abs(weights[start + i] as number));
    if (largest === 0) continue;
    const scale = largest / 127;
    blocks.writeUInt16LE(halfPrecision(scale), at);
    for (let i = 0; i < BLOCK_WEIGHTS; i++) blocks[at + 2 + i] = Math.round((weights[start + i] as number) / scale);
  }
  return blocks;
}

/** The bits of a positive number as a 16-bit float. A mantissa that rounds up carries into the exponent. */
function halfPrecision(value: number): number {
  const exponent = Math.max(Math.floor(Math.log2(value)), -14);
  return ((exponent + 14) << 10) + Math.round(value / 2 ** (exponent - 10));
}

function typed(value: Value): Buffer {
  if (typeof value === "string") return Buffer.concat([uint32(VALUE_TYPE.string), text(value)]);
  if (typeof value === "boolean") return Buffer.concat([uint32(VALUE_TYPE.bool), Buffer.of(Number(value))]);
  if (typeof value === "number") return Buffer.concat([uint32(VALUE_TYPE.uint32), uint32(value)]);
  if ("float" in value) return Buffer.concat([uint32(VALUE_TYPE.float32), bytesOf(Float32Array.of(value.float))]);
  const [type, items] = Array.isArray(value)
    ? [VALUE_TYPE.string, value.map(text)]
    : [VALUE_TYPE.int32, [bytesOf(value)]];
  return Buffer.concat([uint32(VALUE_TYPE.array), uint32(type), uint64(value.length), ...items]);
}

const bytesOf = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const uint32 = (value: number): Buffer => bytesOf(Uint32Array.of(value));
const uint64 = (value: number): Buffer => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (size: number): number => Math.ceil(size / ALIGNMENT) * ALIGNMENT;
const padded = (bytes: Buffer): Buffer => Buffer.concat([bytes], aligned(bytes.length));
