/** The difference between two projections, so that each message and each streamed word crosses the network once. */
import type { Draft } from "../../core/view.js";
import type { Fields, Patch, Projection, Splice } from "./wire.js";

export function difference(before: Projection, after: Projection): Patch | undefined {
  const patch: Patch = {};
  const fields = Object.entries(after.fields).filter(([key, value]) => {
    const old = before.fields[key as keyof Fields];
    return old !== value && JSON.stringify(old) !== JSON.stringify(value);
  });
  if (fields.length > 0) patch.fields = Object.fromEntries(fields);
  if (before.messages !== after.messages) patch.messages = spliceOf(before.messages, after.messages);
  if (before.deliveries !== after.deliveries) patch.deliveries = spliceOf(before.deliveries, after.deliveries);
  if (before.drafts !== after.drafts) patch.drafts = after.drafts.map((draft) => growthOf(before.drafts, draft));
  return Object.keys(patch).length > 0 ? patch : undefined;
}

/** All of a projection, for someone who has its first `keep` messages. */
export function catchUp({ fields, messages, deliveries, drafts }: Projection, keep: number): Patch {
  return { fields, drafts, messages: { keep, add: messages.slice(keep) }, deliveries: { keep: 0, add: deliveries } };
}

export function patched(before: Projection, patch: Patch): Projection {
  const drafts = patch.drafts?.flatMap((draft) => {
    if (!("more" in draft)) return draft;
    return before.drafts.filter(({ id }) => id === draft.id).map((old) => ({ ...old, text: old.text + draft.more }));
  });
  return {
    fields: patch.fields ? { ...before.fields, ...patch.fields } : before.fields,
    messages: spliced(before.messages, patch.messages),
    deliveries: spliced(before.deliveries, patch.deliveries),
    drafts: drafts ?? before.drafts,
  };
}

function spliceOf<Item>(before: readonly Item[], after: readonly Item[]): Splice<Item> {
  let keep = 0;
  while (keep < before.length && before[keep] === after[keep]) keep++;
  return { keep, add: after.slice(keep) };
}

function spliced<Item>(items: readonly Item[], splice: Splice<Item> | undefined): readonly Item[] {
  if (!splice || (splice.keep === items.length && splice.add.length === 0)) return items;
  return items.slice(0, splice.keep).concat(splice.add);
}

function growthOf(before: readonly Draft[], draft: Draft): Draft | { id: string; more: string } {
  const old = before.find(({ id }) => id === draft.id);
  return old && draft.text.startsWith(old.text) ? { id: draft.id, more: draft.text.slice(old.text.length) } : draft;
}
