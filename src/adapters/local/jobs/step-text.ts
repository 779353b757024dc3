import { asText, ownValue } from "../../../core/json.js";
import type { Scene } from "../../../core/ports/model.js";
import { clipped, givenName, spaced } from "./prompt.js";

const VARIABLE = /(\b(?:their|his|her|its|your|the|an?|another|new) )?\$([\p{L}_][\p{L}\p{N}_]*)/giu;

/** `$order_id` becomes its value, or the words `order id` when it has none. `their $total` becomes `their total (12)`. */
export function withValues(text: string, variables: Scene["variables"], limit: number): string {
  return text.replace(VARIABLE, (_, determiner: string | undefined, name: string) => {
    const value = clipped(asText(ownValue(variables, name)), limit);
    if (!value) return `${determiner ?? ""}${spaced(name)}`;
    return determiner ? `${determiner}${spaced(name)} (${value})` : value;
  });
}

/** `Ask ProjectManager` becomes `Ask Alice`, or `Ask the project manager`: a small model repeats what it reads. */
export function withNames(text: string, scene: Scene): string {
  return text.replace(
    /(\b[Tt]he )?(?<![$\p{L}])(\p{Lu}[\p{L}\p{N}_]*)/gu,
    (whole, article: string | undefined, word: string) => {
      const character = scene.others.find(({ name }) => name === word);
      if (!character) return whole;
      return givenName(character) ?? (word === "User" ? "the user" : `${article ?? ""}${spaced(word)}`);
    },
  );
}

export function speakerName(scene: Scene, name: string): string {
  return givenName(scene.others.find((other) => other.name === name)) ?? spaced(name);
}
