import { openDB } from "idb";

/** Every key and value in a database: text as UTF-8, and objects as their JSON would be. */
export async function storedBytes(name: string): Promise<number> {
  const database = await openDB(name);
  let bytes = 0;
  for (const table of database.objectStoreNames) {
    for await (const { key, value } of database.transaction(table).store) bytes += sizeOf(key) + sizeOf(value);
  }
  database.close();
  return bytes;
}

function sizeOf(value: unknown): number {
  if (value instanceof Uint8Array) return value.length;
  return new TextEncoder().encode(typeof value === "string" ? value : JSON.stringify(value)).length;
}
