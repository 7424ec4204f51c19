// The one table of keys. The key handler, the help sheet and the buttons' tips all read it.

import { type Command, commands, orbitBy, panBy, toggleTab } from "./commands.js";
import type { Point } from "./gestures.js";
import { TABS } from "./settings.js";

export interface Shortcut {
  title: string;
  /** By the key's name on the help sheet. */
  keys: Record<string, Command>;
}

const DIRECTIONS: Record<string, Point> = {
  "←": { x: -1, y: 0 },
  "→": { x: 1, y: 0 },
  "↑": { x: 0, y: -1 },
  "↓": { x: 0, y: 1 },
};

const arrows = (prefix: string, command: (direction: Point) => Command) =>
  Object.fromEntries(Object.entries(DIRECTIONS).map(([key, direction]) => [prefix + key, command(direction)]));

export const SHORTCUTS: Record<string, Shortcut[]> = {
  Camera: [
    { title: "Pan", keys: arrows("", panBy) },
    { title: "Orbit", keys: arrows("⇧", orbitBy) },
    { title: "Zoom in, out", keys: { "+": commands.zoomIn, "-": commands.zoomOut } },
    { title: "Fit the map", keys: { F: commands.fit } },
    { title: "Zoom to the selection", keys: { Z: commands.fitSelection } },
    { title: "Top view", keys: { T: commands.topView } },
    { title: "Face north", keys: { N: commands.faceNorth } },
    { title: "Follow the car, next camera", keys: { C: commands.follow, V: commands.nextSeat } },
    { title: "Pause, one step", keys: { Space: commands.pause, ".": commands.step } },
    { title: "Drive with the arrow keys", keys: { D: commands.driveByHand } },
  ],
  Inspect: [
    { title: "Search", keys: { "/": commands.search } },
    { title: "Pin what is in the middle", keys: { Enter: commands.pinCentre } },
    { title: "Unpin, or put the ruler away", keys: { Esc: commands.back } },
    { title: "Plots", keys: { P: commands.plots } },
    { title: "Source", keys: { S: commands.source } },
    { title: "Plan a route", keys: { R: commands.route } },
    { title: "Measure", keys: { M: commands.ruler } },
    { title: "Save a picture", keys: { X: commands.picture } },
    { title: "Share", keys: { K: commands.share } },
  ],
  Show: [
    {
      title: "Outline, layers, findings, map, drive",
      keys: Object.fromEntries(TABS.map((tab, index) => [String(index + 1), toggleTab(tab)])),
    },
    { title: "Next colouring", keys: { B: commands.nextColouring } },
    { title: "Hide, isolate the selection", keys: { H: commands.hide, I: commands.isolate } },
    { title: "Show all again", keys: { U: commands.showAll } },
    { title: "Labels", keys: { L: commands.labels } },
    { title: "Link arrows", keys: { A: commands.arrows } },
    { title: "Previous, next map", keys: { "[": commands.previousMap, "]": commands.nextMap } },
    { title: "This sheet", keys: { "?": commands.help } },
  ],
};

const BINDINGS = new Map(
  Object.values(SHORTCUTS).flatMap((group) => group.flatMap(({ keys }) => Object.entries(keys))),
);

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

export const keyFor = (command: Command) => [...BINDINGS].find(([, bound]) => bound === command)?.[0];

export function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  const fields = "[type=search], [type=number], [type=text], [role=textbox], select, dialog";
  return target instanceof Element && target.closest(fields) !== null;
}

/** Keys that a focused field, button or list needs are left to it. */
export function commandForKey(event: KeyboardEvent, isOnMap: boolean): Command | undefined {
  // Many keyboards reach brackets through AltGr or Option.
  const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !/^[[\]]$/.test(event.key));
  if (isChord || isTyping(event) || event.defaultPrevented) return undefined;
  const name = KEY_NAMES[event.key] ?? event.key.toUpperCase();
  const isArrow = name in DIRECTIONS;
  if (!isOnMap && (isArrow || name === "Space" || name === "Enter")) return undefined;
  return BINDINGS.get(isArrow && event.shiftKey ? `⇧${name}` : name);
}
