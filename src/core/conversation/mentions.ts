import { displayName, firstName, matchAgents, nameKey, namesOf } from "../names.js";
import type { ActAction, Agent } from "../program.js";

/** Code, links and email addresses hold words that mention nobody. */
const NOT_PROSE =
  /(```|(?<![^\n])~~~)[\s\S]*?(?:\1|$)|``.*?``|`[^`\n]*`|\bhttps?:\/\/\S+|[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]+\.\S+/gu;
const LONGEST_NAME = 80;
/** Names that are also everyday words, and so count only with an `@`. */
const EVERYDAY_WORDS = ["me", "i", "you", "us", "we", "a", "it", "user", "human"];
/** Names that are words too when they have no capital: `we will` does not mention Will. */
const WORDS_IN_LOWER_CASE = /^(?:will|may|mark|bill|pat|sue|rob|art|max|grace|hope|joy|rose|frank|grant|chase)$/;

interface Spellings {
  spellings: Set<string>;
  longest: number;
}

interface Word {
  key: string;
  start: number;
  end: number;
}

/** The agents that a text names, in order: as whole words in any script, or with `only: "@"`, only after an `@`. */
export function mentionsIn(text: string, agents: readonly Agent[], only?: "@"): Agent[] {
  const prose = text.replace(NOT_PROSE, "\n");
  const { spellings, longest } = spellingsOf(agents);
  const words = wordsOf(prose);
  const mentioned = new Set<Agent>();
  for (let index = 0; index < words.length; index++) {
    const start = words[index]?.start ?? 0;
    const marked = /[@＠]/.test(prose.charAt(start - 1));
    if (only && !marked) continue;
    const run = runFrom(prose, words, index, longest);
    for (let length = run.length; length > 0; length--) {
      const key = run.slice(0, length).join("");
      if (!spellings.has(key)) continue;
      const isWord = EVERYDAY_WORDS.includes(key) || (WORDS_IN_LOWER_CASE.test(key) && prose.startsWith(key, start));
      if (isWord && !marked) continue;
      const [agent, ...others] = matchAgents(agents, key);
      if (agent && others.length === 0) mentioned.add(agent);
      index += length - 1;
      break;
    }
  }
  return [...mentioned];
}

const spellingsByRoster = new WeakMap<readonly Agent[], Spellings>();

function spellingsOf(agents: readonly Agent[]): Spellings {
  const known = spellingsByRoster.get(agents);
  if (known) return known;
  const keys = agents.flatMap((agent) => [agent.name, agent.id, displayName(agent), firstName(agent)].map(nameKey));
  const longest = keys.reduce((most, { length }) => Math.max(most, length), 0);
  const found = { spellings: new Set(keys), longest: Math.min(longest, LONGEST_NAME) };
  spellingsByRoster.set(agents, found);
  return found;
}

/** Scripts written without spaces have no word borders to go by, so each of their characters counts as a word. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー";
const WORD = new RegExp(`[${UNSPACED}]\\p{M}*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_])+`, "gu");

function wordsOf(prose: string): Word[] {
  return [...prose.matchAll(WORD)].map(({ 0: word, index }) => ({
    key: nameKey(word),
    start: index,
    end: index + word.length,
  }));
}

/** The keys of the words from `index` on that could be parts of one name, of at most `longest` characters. */
function runFrom(prose: string, words: readonly Word[], index: number, longest: number): string[] {
  const run: string[] = [];
  let previous: Word | undefined;
  let length = 0;
  for (const word of words.slice(index, index + longest)) {
    length += word.key.length;
    if (length > longest) break;
    if (previous && !/^(?:\.? ?|[-'’\u00a0・･·＝]| \()$/.test(prose.slice(previous.end, word.start))) break;
    run.push(word.key);
    previous = word;
  }
  return run;
}

/** The people whom a free-form step names, bar those whom it keeps out. */
export function namedByAct(
  text: string,
  { named = [], except = [] }: Omit<ActAction, "op">,
  agents: readonly Agent[],
): string[] {
  const mentioned = namesOf(mentionsIn(text, agents).filter(({ type }) => type === "Human"));
  return [...new Set([...mentioned, ...named])].filter((name) => !except.includes(name));
}
