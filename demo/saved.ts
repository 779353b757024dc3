const PREFIX = "playbook-rooms-studio:";

/** Web storage may be blocked or full, and then what is saved lasts as long as the page. */
const inMemory = new Map<string, string | undefined>();

export function saved(key: string): string | undefined {
  if (inMemory.has(key)) return inMemory.get(key);
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(key: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    inMemory.delete(key);
  } catch {
    inMemory.set(key, value);
  }
}
