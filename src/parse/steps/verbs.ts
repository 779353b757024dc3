/**
 * What a verb does. `address`: speaks, and its object is the listener. `utter`: speaks, and its object is the subject.
 * `hand`: speaks only when what is handed over is words. `do`: anything that needs more than speech.
 */
type Family = "address" | "utter" | "hand" | "ask" | "think" | "do";

export interface Clause {
  verb: string;
  family?: Family;
  rest: string;
}

const VERBS: Record<Family, string> = {
  address: `tell greet welcome thank inform congratulate reassure remind warn advise encourage compliment praise comfort
    wish assure answer offer show brief bid let notify`,
  utter: `say explain describe summarize summarise recap introduce announce apologize apologise reply respond relay
    present suggest recommend propose acknowledge mention state express reveal narrate outline restate repeat speak
    emphasize emphasise highlight clarify report convey recite empathize empathise quote`,
  hand: "provide give share list send",
  ask: "ask get confirm request prompt inquire enquire collect gather obtain check verify find wait listen",
  think: "think analyze analyse document consider reflect assess ponder reason",
  do: `end exit stop quit return call run start begin execute invoke launch open close create make set save store record
    remember log add remove delete update increment decrement increase decrease append initialize initialise email
    forward transfer escalate book schedule cancel refund charge pay submit search look fetch load read write generate
    calculate compute validate process use try retry go continue break keep leave invite delegate assign mark
    facilitate engage negotiate handle resolve fix have hold do perform take put prepare draft decide choose pick
    select determine identify extract review evaluate research help guide proceed skip finish terminate pause approve
    reject accept decline apply publish post upload download sign hang capture note count compare convert translate
    archive attach ship flag reset clear lock unlock block unblock issue print sync reopen reassign`,
};
const MANNER = /^(?:(?:please|then|now|also|first|next|just|[a-z]{3,}ly(?<!reply|apply|supply)),? ){1,3}/i;

let families: Map<string, Family> | undefined;

/** A clause's first word after any `please` or `politely`, its family, and what follows it. */
export function leadingVerb(clause: string): Clause {
  families ??= new Map(
    Object.entries(VERBS).flatMap(([family, verbs]) => verbs.split(/\s+/).map((verb) => [verb, family as Family])),
  );
  const text = clause.replace(MANNER, "");
  const verb = /^[a-z]+(?=[ :,.]|$)/i.exec(text)?.[0].toLowerCase() ?? "";
  return { verb, family: families.get(verb), rest: text.slice(verb.length).trim() };
}

export function isCourtesy(verb: string): boolean {
  return /^(?:thank|greet|welcome|congratulate|apologi[sz]e)$/.test(verb);
}

/** Whether the text is code or control flow, which data never is. */
export function isCode(text: string): boolean {
  return /^(?:\$?[\p{L}\p{N}_.]+(?:\(| ?[-+*/]?= )|(?:if|otherwise|else|while|for each|return|end program)\b)/iu.test(
    text,
  );
}

export function startsWithVerb(text: string): boolean {
  return leadingVerb(text).family !== undefined || (isCode(text) && !/^(?:if|while)\b/i.test(text));
}

/** `Step 2:`, `Then` and `Finally,` say only what the order of the steps does. */
export function withoutOrdinal(step: string): string {
  const rest = step.replace(/^(?:step \d+[:.]|(?:first|then|next|now|finally|lastly),?) /i, "");
  return startsWithVerb(rest) || isCode(rest) ? rest : step;
}

/** Whether the text can only be a step, and not a rule or an item of data. */
export function isPlainlyStep(text: string): boolean {
  return /^(?:\$\S+ [-+]?= |(?:say|tell|ask)\b[^"]{0,60}"[^"]*"\)?$|end program|ask .{1,60} \$\p{L})/iu.test(text);
}
