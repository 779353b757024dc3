// For spoiling one value of a journal.
import fc from "fast-check";

const POLLUTING = JSON.parse('{"__proto__":{"bad":1}}');

export const odd = fc.constantFrom(null, -1, 1e308, true, "", "__proto__", "constructor", [], {}, POLLUTING);

/** Every field at any depth, as [holder, key]. */
export const fieldsOf = (value) =>
  Object.entries(value).flatMap(([key, field]) => [[value, key], ...(field instanceof Object ? fieldsOf(field) : [])]);
