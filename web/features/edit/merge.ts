// Brings an edit of the file into XML that is being typed.

import { type Change, presentableDiff } from "@codemirror/merge";
import { ChangeSet, type ChangeSpec, Text } from "@codemirror/state";

/** Two changes conflict if they touch the same attribute or tag, so that no space or bracket separates them. */
function conflicts(base: string, a: Change, b: Change): boolean {
  const [from, to] = [Math.min(a.toA, b.toA), Math.max(a.fromA, b.fromA)];
  return from > to || (a.fromA < a.toA && b.fromA < b.toA && !/[\s<>]/.test(base.slice(from, to)));
}

const specs = (changes: readonly Change[], text: string): ChangeSpec =>
  changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) }));

/** Returns the changes that merge `edited` into `typed`. Both derive from `base`. In a conflict, `edited` wins. */
export function changesToMerge(base: string, typed: string, edited: string): ChangeSpec {
  const theirs = presentableDiff(base, edited);
  const own = presentableDiff(base, typed).filter((change) => !theirs.some((other) => conflicts(base, change, other)));
  const merged = ChangeSet.of([specs(own, typed), specs(theirs, edited)], base.length).apply(Text.of(base.split("\n")));
  return specs(presentableDiff(typed, merged.toString()), merged.toString());
}
