import { RoomError } from "../../core/errors.js";

/** The options that `defaults` names, each a number above 0. */
export function positive<Name extends string>(
  given: Partial<Record<NoInfer<Name>, number>>,
  defaults: Record<Name, number>,
): Record<Name, number> {
  const values = { ...defaults };
  for (const name in defaults) {
    const value = given[name] ?? defaults[name];
    if (typeof value !== "number" || !(value > 0 && value < 2 ** 31)) {
      throw new RoomError("invalid-option", `\`${name}\` must be a number above 0 and below 2147483648.`);
    }
    values[name] = value;
  }
  return values;
}
