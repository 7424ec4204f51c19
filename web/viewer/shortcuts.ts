// Finds the command for a key among the features' actions and shortcuts.

import { byOrder } from "../util/collections.js";
import { perOwner } from "../util/per-owner.js";
import { actions } from "./actions.js";
import { type Command, features, type Shortcut, type ViewCommand } from "./feature.js";

export function shortcuts(): Shortcut[] {
  const ofActions = actions().flatMap((action) =>
    action.key ? { ...action, keys: { [action.key]: action.run } } : [],
  );
  return [...features.flatMap((feature) => feature.shortcuts ?? []), ...ofActions].sort(byOrder);
}

const bindings = () => shortcuts().flatMap(({ keys }) => Object.entries(keys));

const KEY_NAMES: Partial<Record<string, string>> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  " ": "Space",
  Enter: "Enter",
  Escape: "Esc",
  "=": "+",
};

export const keyFor = perOwner((command: Command) => bindings().find(([, bound]) => bound === command)?.[0]);

export const needsOnlyView = (command: Command): command is ViewCommand =>
  shortcuts().some((each) => each.needsOnlyView && Object.values(each.keys).includes(command));

export function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  const fields = "[type=search], [type=number], [type=text], [role=textbox], textarea, select, dialog";
  return target instanceof Element && target.closest(fields) !== null;
}

/** Keys that a focused field, button or list needs are left to it. */
export function commandForKey(event: KeyboardEvent, isOnMap: boolean): Command | undefined {
  // Many keyboards reach brackets through AltGr or Option.
  const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !/^[[\]]$/.test(event.key));
  if (isChord || isTyping(event) || event.defaultPrevented) return undefined;
  const name = KEY_NAMES[event.key] ?? event.key.toUpperCase();
  const isArrow = event.key.startsWith("Arrow");
  if (!isOnMap && (isArrow || name === "Space" || name === "Enter")) return undefined;
  const pressed = isArrow && event.shiftKey ? `⇧${name}` : name;
  return bindings().find(([key]) => key === pressed)?.[1] ?? undefined;
}
