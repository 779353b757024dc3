/** A binary heap on a plain array, so that it can live in the room's state. The first item is at index 0. */
type Before<T> = (a: T, b: T) => boolean;

export function push<T>(heap: T[], item: T, before: Before<T>): void {
  let index = heap.length;
  while (index > 0) {
    const above = (index - 1) >> 1;
    if (!before(item, heap[above] as T)) break;
    heap[index] = heap[above] as T;
    index = above;
  }
  heap[index] = item;
}

export function dropFirst<T>(heap: T[], before: Before<T>): void {
  const item = heap.pop();
  if (item === undefined || heap.length === 0) return;
  let index = 0;
  for (let below = 1; below < heap.length; below = 2 * index + 1) {
    if (below + 1 < heap.length && before(heap[below + 1] as T, heap[below] as T)) below++;
    if (!before(heap[below] as T, item)) break;
    heap[index] = heap[below] as T;
    index = below;
  }
  heap[index] = item;
}
