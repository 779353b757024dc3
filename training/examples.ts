/** Reads the files of examples/, whose format docs/evaluation.md gives. All their labels are a model's. */
import { readdirSync, readFileSync } from "node:fs";
import {
  claimQuestion,
  INTENT_QUESTION,
  INTENTS,
  NONE,
  readingPrompt,
  valueQuestion,
} from "../src/adapters/local/jobs/questions.js";
import { rephrasing } from "../src/adapters/local/jobs/write-prompts.js";

export interface Question {
  messages: object[];
  answer: string;
}

const FOLDER = new URL("examples/", import.meta.url);
const LABEL = /^[-+=!>] /;
const END_OF_TURN = "<|im_end|>";

/** Each example's questions, in the words that the jobs use. */
export function readExamples(files: string[] = readdirSync(FOLDER)): Question[][] {
  return files.flatMap((file) =>
    readFileSync(new URL(file, FOLDER), "utf8")
      .trim()
      .split(/\n{2,}/)
      .map((example) => {
        const lines = example.split("\n");
        const evidence = lines.filter((line) => !LABEL.test(line));
        const labels = lines.filter((line) => LABEL.test(line));
        const questions = labels.flatMap((label) => questionOf(label, evidence) ?? []);
        if (evidence.length > 0 && labels.length > 0 && questions.length === labels.length) return questions;
        throw new Error(`In ${file}, this example lacks evidence, or a label that fits it:\n${example}`);
      }),
  );
}

function questionOf(label: string, evidence: string[]): Question | undefined {
  const [mark, text] = [label[0], label.slice(2)];
  const reply = evidence.at(-1)?.replace(/^.*?: /, "") ?? "";
  const reading = (question: string, answer: string): Question => ({
    messages: readingPrompt([...evidence, question].join("\n")).adapted,
    answer,
  });
  if (mark === ">") return { messages: rephrasing(reply).adapted ?? [], answer: text + END_OF_TURN };
  if (mark === "!") return INTENTS.some((one) => one === text) ? reading(INTENT_QUESTION, ` ${text}`) : undefined;
  if (mark !== "=") return reading(claimQuestion(text), mark === "+" ? " Yes" : " No");
  const [name = "", words = ""] = text.split(" -> ");
  // Only a value's first token says whether there is one.
  if (words === NONE) return reading(valueQuestion(name), ` ${NONE}`);
  const source = name.endsWith(")") ? name : reply;
  return words && source.includes(words) ? reading(valueQuestion(name), ` ${words}\n`) : undefined;
}
