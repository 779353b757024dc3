import { nameKey } from "../../core/names.js";
import type { CallAction } from "../../core/program.js";
import { type Callable, phraseKey } from "./callables.js";
import { declaredNames, readAudience } from "./people.js";
import type { Scope } from "./scope.js";
import { variablesIn, withoutStop } from "./text.js";

const STARTER =
  /^(?:(?:call|run|execute|invoke|start|begin|launch|open|have|hold|conduct|convene|perform|do|use)(?: and)? ){1,2}/i;
const RESULT = /,? (?:and (?:store|save) (?:it |the result )?(?:as|in)|as|into|to get) (\$[\p{L}_][\p{L}\p{N}_]*)$/iu;
const MAX_WORDS = 16;

/** Parts a call from the variable that takes its result. */
export function splitResult(step: string): { text: string; variable?: string } {
  const result = RESULT.exec(step);
  return { text: step.slice(0, result?.index), variable: result?.[1] };
}

/** A step whose whole action is one playbook, named in words: `Start the design review with Ana`. */
export function readProseCall(step: string, scope: Scope): CallAction | undefined {
  const { text, variable } = splitResult(withoutStop(step));
  const starter = STARTER.exec(text)?.[0] ?? "";
  for (const phrase of new Set([text, text.slice(starter.length)])) {
    const words = phrase.split(" ");
    for (let count = Math.min(words.length, MAX_WORDS); count > 0; count--) {
      const name = words.slice(0, count).join(" ");
      const callable = lookUp(name, phrase !== text, scope);
      // A playbook's steps often repeat its name, without meaning to start it again.
      const isSelf = callable?.owner === scope.agent && callable.name === scope.playbook.name;
      if (!callable || (isSelf && !/^(?:call|invoke)/i.test(starter))) continue;
      const details = readDetails(words.slice(count).join(" "), callable, scope);
      if (!details) continue;
      scope.context.callables.checkAccess(callable, scope.agent, scope.at);
      const into = variable ?? variablesIn(name).find((one) => !scope.known.has(one));
      const agent = callable.owner === scope.agent ? {} : { agent: callable.owner.name };
      return { op: "call", playbook: callable.name, ...agent, ...details, ...(into && { variable: into }) };
    }
  }
  if (/^(?:call|run|execute|invoke) $/i.test(starter)) reportDangling(text.slice(starter.length), scope);
  return undefined;
}

function lookUp(name: string, started: boolean, scope: Scope): Callable | undefined {
  const { callables, directory } = scope.context;
  if (/["(,;]/.test(name)) return undefined;
  const [, owner, owned = name] = /^(?:the )?(.+?)(?:\.(?! )|'s )(.+)/i.exec(name) ?? [];
  const [agent] = owner ? directory.match(owner) : [];
  const plain = agent ? owned : name;
  const spellings = started ? [plain, plain.replace(/^(?:the )?playbook | playbook$/i, "")] : [plain];
  for (const key of spellings.flatMap((spelling) => [nameKey(spelling), phraseKey(spelling)])) {
    const found = agent ? callables.ownedBy(agent, key) : callables.visibleTo(scope.agent, key);
    if (found) return found;
  }
  const meeting = started
    ? callables.visibleTo(scope.agent, phraseKey(plain.replace(/ (?:meeting|session)$/i, "")))
    : undefined;
  return meeting?.isMeeting ? meeting : undefined;
}

/** What may follow the name: a meeting's attendees and purpose, or what the parameters are. Anything more is an act. */
function readDetails(rest: string, callable: Callable, scope: Scope): Pick<CallAction, "attendees"> | undefined {
  const isPurpose = (text: string): boolean =>
    /^(?:$|(?:to|about|on) (?!.*(?:[.,;]| (?:and|then|if|until) )))/i.test(text);
  if (rest === "" || (callable.isMeeting && isPurpose(rest))) return {};
  const object = /^(?:with|for|on|using|between) (.+)/i.exec(rest)?.[1];
  if (!object) return undefined;
  if (!callable.isMeeting) {
    const params = new Set(callable.params.map(nameKey));
    return object.split(/,? and |, /).every((one) => params.has(phraseKey(one))) ? {} : undefined;
  }
  const audience = readAudience(object, scope);
  const attendees =
    audience?.names.length && isPurpose(audience.rest) ? declaredNames(audience.names, scope) : undefined;
  return attendees && { attendees };
}

/** Only a name that is written as code is surely meant as a playbook: `Call Ana` and `Run tests` are not. */
function reportDangling(text: string, scope: Scope): void {
  const { callables, directory } = scope.context;
  const [name = "", owner] =
    /^\p{L}[\p{L}\p{N}_]*(?:\.\p{L}[\p{L}\p{N}_]*)?/u.exec(text)?.[0].split(".").reverse() ?? [];
  const [agent] = owner ? directory.match(owner) : [scope.agent];
  if (!agent || (!owner && (!/\p{Ll}\p{Lu}|_/u.test(name) || directory.has(name)))) return;
  if (!callables.visibleTo(agent, nameKey(name))) callables.reportUnknown(name, agent, scope.at);
}
