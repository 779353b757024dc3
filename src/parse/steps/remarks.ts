/**
 * Whether a step says only whom and what. Nobody can list the ways to say "out of earshot", so this lists what is
 * plain instead. Whatever else hangs on a sentence shows in its joints, of which a language has few: punctuation,
 * prepositions, negations and adverbs.
 */

/** `strong` may well keep something from someone. `weak` is a phrase that could say how to speak, as in `in a whisper`. */
export type Remark = "strong" | "weak";

/** A step in any language may run as an act, so the word is known in the commonest ones. */
export const PRIVATELY =
  /(?<!\p{L})(?:privately|(?:in|en|em) priv(?:ate|ad[oa]|ato|é)|priva[dt]amente|privat|наедине)(?!\p{L})|私下|個別に/iu;
export const NEGATION =
  /\b(?:not|never|nobody|no one|none|neither|nor|cannot|dont|no circumstances?|no account)\b|n['’]t\b/i;
export const EXCLUSION = /\b(?:without|except\w*|exclu\w+|omit\w*|apart from|other than|besides)\b/i;
/** From here on the words are the matter itself, in which a negation or a secret is nothing unusual. */
export const TOPIC = / (?:that|whether|wh(?:at|o|om|ose|y|ich|ere|en)|how|if) /i;

const HARMLESS_ADVERB =
  /^(?:polite|warm|brief|kind|clear|cheerful|formal|public|open|loud|immediate|quick|enthusiastic?al|sincere|final|last|first|simp|concise|friend|proper|real|actual|current|usual|exact|rough|recent|ful|successful|like|ear|rep|app|supp)ly$/i;
const ADVERB = /(?<!\b(?:the|an?|her|his|their|our|for|of|about) )(?<![$\p{L}_-])(?:\p{Ll}|^\p{Lu})\p{Ll}{2,}ly\b/gu;
const LIST_COMMA =
  /, (?=(?:and|then|or|please|including) |(?:(?:[^\s,]+ ){0,2}[^\s,]+, )*(?:[^\s,]+ ){1,3}(?:and|or) )/gi;
const OPENING_COMMA = /^(\p{L}+), /u;
const BREAK = /[;(,—–]| - |[.!?] \S|:(?! ?["$]|$|\d\d)|(?![\p{ASCII}„‚])[\p{Ps}\p{Terminal_Punctuation}]./u;
const ASIDE =
  /\b(?:but|so (?!far)|while|only|alone|aside|apart|away|behind|between|(?<!-)off\p{L}*(?<!offers?|offices?|official|officer|offering)|outside|else|others|the rest|anyone|anybody|own(?! words))\b|(?<!\p{L})([\p{L}\d]+)(?:[ -](?:on|to|à|a)[ -]|-)\1(?!\p{L})/iu;
const JUST_SOMEONE = /\bjust (?:to |with |for )?[\p{Lu}\p{Lo}]/u;
const SECRECY =
  /\b(?:private|secrets?|confiden(?:ce|tial)|whisper\w*|discre\w+|anonymous|dm|direct (?:message|note))\b/i;

/** Each preposition that could begin a manner, with the word before it and the words after it. */
const PHRASE =
  /(?<=(\S+) )(in|into|inside|on|at|with|by|via|over|under|out|through|before|after|during|using|below|beyond)\b ?(?=(.{0,40}))/gi;
const A_TIME_OR_NAME = /^(?:[\p{Lu}\d$"]|to(?:day|morrow|night)|noon|(?:this|next|last) |everyone|$)/u;
const A_WAY_WITH_WORDS =
  /^(?:detail|brief|short|full|general|order|advance|name|all\b|the (?:meeting|room|agenda)|(?:\w+ ){0,3}(?:words?|sentences?|terms|greeting|welcome|joke|examples?)\b)/i;
const A_KNOWN_THING = /^(?:the|her|his|their|our|it|them)\b/i;
/** Words that take `on` or `in` for their subject. */
const GOVERNS =
  /^(?:update|opinion|thought|feedback|view|work|progress|report|comment|input|take|advice|status|vote|decision|decide|agree|focus|position|perspective|question|idea|based|detail|information|interest|role|part|experience)(?:s|ed|ing)?$/i;
const CONGRATULATES = /^(?:\w+ )?(?:congratulate|compliment|brief|advise) /i;

/** `her salary sotto voce`: words run on after a thing of the person's own, with no joint to tell where it ends. */
const RUNS_ON = /\b(?:her|his)(?: (?!(?:an?|the|and|or|of|for|to|about|is|are|was|on|in|at|with|from)\b)\p{L}+){3,}$/u;

/** The listener is named already, so `to her face` is no listener. It belongs to a noun or a verb, or else is a manner. */
const TO_THEIR_OWN = / to (?:her|his|their) (?!(?:and|in|on|at|with|about|again|now)\b|\w+ly\b)\p{L}/u;
const LEADS_TO =
  /^(?:\w+ly )?(?:[Ww]elcome|[Ii]ntroduce) | to (?!the |her |his )\p{Ll}|\b(?:answer|repl(?:y|ie)|response|solution|change)s?$/u;

/** `words` has its quotations masked. `namesOthers` is whether it names someone whom it does not address. */
export function remarkIn(words: string, namesOthers: boolean): Remark | undefined {
  const text = words.replace(OPENING_COMMA, "$1 ").replace(LIST_COMMA, " and ").replaceAll("(s)", "");
  const topic = text.search(TOPIC);
  const frame = topic < 0 ? text : text.slice(0, topic);
  const isStrong =
    [PRIVATELY, BREAK, EXCLUSION, JUST_SOMEONE].some((pattern) => pattern.test(text)) ||
    ASIDE.test(text.replace(/\b(?:anything|something|what|everyone) else\b/gi, "")) ||
    // The last words may be about the step again: `Tell Ana what she earns in confidence`.
    SECRECY.test(topic < 0 ? text : `${frame} ${text.split(" ").at(-1)}`) ||
    NEGATION.test(namesOthers ? text : frame) ||
    Array.from(text.matchAll(ADVERB)).some(([adverb]) => !HARMLESS_ADVERB.test(adverb));
  if (isStrong) return "strong";
  const isManner = ({ 1: before = "", 2: word = "", 3: after = "", index }: RegExpExecArray): boolean => {
    if (A_TIME_OR_NAME.test(after) || A_WAY_WITH_WORDS.test(after)) return false;
    if (/^[oi]n$/i.test(word) && (GOVERNS.test(before) || CONGRATULATES.test(text))) return false;
    return !(A_KNOWN_THING.test(after) && (/^(?:with|at)$/i.test(word) || index > frame.length));
  };
  const own = frame.search(TO_THEIR_OWN);
  if (own >= 0 && !LEADS_TO.test(frame.slice(0, own))) return "weak";
  return Array.from(text.matchAll(PHRASE)).some(isManner) || (topic < 0 && RUNS_ON.test(text)) ? "weak" : undefined;
}
