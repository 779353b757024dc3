import type { Json } from "../../../../core/json.js";
import type { Field } from "../../../../core/view.js";
import { SURE } from "../reading.js";
import type { Span } from "../spans.js";

export interface Exchange {
  question: string;
  reply: string;
  /** The log-odds of being there that a value needs. Even odds, by default. */
  least?: number;
}

/** Words of a reply that may give a value. */
export interface Finding extends Span {
  field: Field;
  /** What they stand for, where the type cannot read them. */
  value?: Json;
  /** The log-odds that they do give it. */
  odds: number;
  /** No odds are enough to take it unseen. */
  needsYes?: boolean;
}

/** A value that is not sure is offered, and the person is asked whether they meant it. */
export const isSure = ({ odds, needsYes }: Finding): boolean => !needsYes && odds >= SURE;
