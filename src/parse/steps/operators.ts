import type { BinaryOperator, Expression } from "../../core/program.js";
import { binary, not } from "./nodes.js";

/** The last two are written in terms of `in`. */
type Operator = BinaryOperator | "not in" | "contains";

/** Precedences, loosest first. */
export const OR = 1;
const AND = 2;
export const COMPARISON = 3;
const SUM = 4;
const PRODUCT = 5;
export const SIGN = 6;

/** Each operator's spellings and its precedence. A spelling comes before any that it starts with. */
export const OPERATORS: [spelling: RegExp, operator: Operator, precedence: number][] = [
  [/or\b|\|\|/iy, "or", OR],
  [/and\b|&&/iy, "and", AND],
  [/>=|≥|is (?:at least|(?:greater|more) than or equal to)\b/iy, ">=", COMPARISON],
  [/<=|≤|is (?:at most|less than or equal to)\b/iy, "<=", COMPARISON],
  [/>|is (?:(?:greater|more|larger|higher) than|above|over)\b|exceeds\b/iy, ">", COMPARISON],
  [/<|is (?:(?:less|fewer|smaller|lower) than|below|under)\b/iy, "<", COMPARISON],
  [/(?:is )?not in\b/iy, "not in", COMPARISON],
  [/(?:is )?in\b|is one of\b/iy, "in", COMPARISON],
  [/contains\b/iy, "contains", COMPARISON],
  [/!==?|≠|(?:is not(?: equal to)?|isn't|does not equal)\b/iy, "!=", COMPARISON],
  [/={1,3}|(?:is equal to|equals|is)\b/iy, "==", COMPARISON],
  [/\+|plus\b/iy, "+", SUM],
  [/-|minus\b/iy, "-", SUM],
  [/\*|×/y, "*", PRODUCT],
  [/\//y, "/", PRODUCT],
  [/%/y, "%", PRODUCT],
];

export function combine(operator: Operator, left: Expression, right: Expression): Expression {
  if (operator === "contains") return binary("in", right, left);
  return operator === "not in" ? not(binary("in", left, right)) : binary(operator, left, right);
}
