/** Judging a condition in words: the model decides, and when it cannot, a person does. */
import { type Audience, addresseesOf } from "../conversation/audience.js";
import { post } from "../conversation/messages.js";
import { presentHumans } from "../conversation/people.js";
import { openQuestion, pickedOption } from "../conversation/questions.js";
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import { childrenOf, type Work } from "../engine/work.js";
import { asText } from "../json.js";
import { namesOf } from "../names.js";

declare module "../engine/work.js" {
  interface Works {
    /** Its result is a boolean. `audience` is who the playbook is speaking with, and so who is asked. */
    verdict: { agent: string; condition: string; audience?: Audience; unsure?: true };
  }
}

const OPTIONS = ["Yes", "No"];

export const verdicts: Feature = {
  work: {
    verdict: {
      advance(decision, verdict): void {
        if (verdict.unsure) askPerson(decision, verdict);
        else decision.begin("choose", { agent: verdict.agent, question: verdict.condition }, verdict);
      },
      receive(decision, verdict, _child, result): void {
        const answer = pickedOption(OPTIONS, asText(result)) ?? asText(result);
        if (/^\W*(?:y|yes|yeah|yep|true)\b/i.test(answer)) decision.finish(verdict, true);
        else if (/^\W*(?:n|no|nope|false)\b(?! idea| clue)/i.test(answer)) decision.finish(verdict, false);
        else decision.update(verdict, { unsure: true });
      },
      rescue(decision, verdict, failure): boolean {
        if (failure.code !== "bad-reply") return false;
        for (const child of childrenOf(decision.state, verdict)) decision.cancel(child);
        decision.update(verdict, { unsure: true });
        askPerson(decision, verdict, "The model gave no usable answer, so ");
        return true;
      },
    },
  },
};

function askPerson(decision: Decision, verdict: Work<"verdict">, why = "I can't tell, so "): void {
  const { state } = decision;
  const { agent, audience, condition } = verdict;
  const humans = namesOf(presentHumans(state));
  const present = audience ? addresseesOf(state, agent, audience) : [];
  const person = present.find((name) => humans.includes(name)) ?? humans[0] ?? agent;
  const message = post(decision, agent, { to: [person] }, `${why}please decide. Is this true: ${condition}?`);
  openQuestion(decision, verdict, message, person, { options: OPTIONS });
}
