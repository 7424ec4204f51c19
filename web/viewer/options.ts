// Parses options from text. They are stored in links, so no word may change its meaning.

import { FORMATS, type Layer } from "../engine/protocol.js";
import type { Options } from "../io/option-names.js";
import { keysOf } from "../util/collections.js";
import type { MapRequest } from "../engine/map-request.js";
import { COLOURINGS, GUIDES, rangeFrom, SCENERY, type Settings, THEMES } from "./settings.js";

const CONTROLS = ["folded", "full", "steps", "none"] as const;
export type Controls = (typeof CONTROLS)[number];
const CARS = ["drive", "paused", "follow", "none"] as const;
export const DEFAULT_LAYERS = keysOf(SCENERY);
const DRAWN_LAYERS: Layer[] = [...DEFAULT_LAYERS, ...keysOf(GUIDES)];
const VARIANTS = FORMATS.flatMap(({ variants }) => variants.map(({ name }) => name));
const LAYERS = [...DRAWN_LAYERS, "labels", ...VARIANTS, "draped"];
/** No position or distance in a map is larger than this many metres. */
const MAX_COORDINATE = 2e9;
/** A match starts only at the first blank of a run, or else a long run would take quadratic time. */
const TO = /(?<!\s)\s+to\s+/i;

/** A view that is given by what it shows. */
export interface Framing {
  /** This is `annotations`, or the names of items with commas between them. */
  subject: string;
  isTop: boolean;
}

/** Holds parsed options. An option that is missing stays as it is. */
export interface ViewOptions {
  settings: Partial<Settings>;
  request: Partial<MapRequest>;
  /** Null stands for the host's default. */
  controls?: Controls | null;
  car?: (typeof CARS)[number];
  view?: number[] | "top" | "whole" | Framing;
  selection?: string | null;
  route?: [string, string] | null;
  overlays?: string;
  /** The recordings stand still at this time of their files, or play. */
  time?: number | null;
  /** This names the old version of the map, and is empty if there is none. */
  compare?: string;
  /** This is their JSON, and is empty if there are none. */
  annotations?: string;
  /** This is a step's name or number, and is empty for the first. */
  step?: string;
}

/** Says why an option was not applied. */
export interface OptionError {
  subject: keyof Options;
  message: string;
}

export const isFraming = (view: ViewOptions["view"]): view is Framing => typeof view === "object" && "subject" in view;

export const kebabCase = (name: string) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
const letters = (word: string) => word.toLowerCase().replace(/[^a-z]/g, "");

/** Whole numbers alone may be the names of lanelets. */
const isDamagedCamera = (parts: string[]) =>
  parts.every((part) => part === "NaN" || !Number.isNaN(Number(part))) && !parts.every((part) => /^-?\d+$/.test(part));

/** `onError` is called for each value that is not understood. That option gets its default. */
export function readOptions(options: Options, onError: (error: OptionError) => void): ViewOptions {
  const refuse = (name: keyof Options, value: string, expected: string) => {
    onError({ subject: name, message: `${name}="${value.slice(0, 60)}" is not understood; expected ${expected}.` });
  };
  const word = <T extends string>(name: keyof Options, text: string | null, known: readonly T[]) => {
    const found = known.find((each) => letters(each) === letters(text ?? ""));
    if (!found && text?.trim()) refuse(name, text, `one of ${known.map(kebabCase).join(", ")}`);
    return found;
  };
  const { view, selection, route, layers, colouring, theme, controls, car, time } = options;
  const parsed: ViewOptions = { settings: {}, request: {} };
  if (colouring !== undefined) {
    const text = colouring ?? "";
    const start = text.search(/-?\.?\d|$/);
    const [name, ends] = [text.slice(0, start).trimEnd(), text.slice(start)];
    parsed.settings.colourBy = word("colouring", name, keysOf(COLOURINGS)) ?? "none";
    parsed.settings.colourRange = rangeFrom(ends.split(TO).map(Number));
    if (ends && !parsed.settings.colourRange) refuse("colouring", text, "a rising range, as in width 2 to 4");
  }
  if (theme !== undefined) parsed.settings.theme = word("theme", theme, keysOf(THEMES)) ?? "system";
  if (controls !== undefined) parsed.controls = word("controls", controls, CONTROLS) ?? null;
  if (car !== undefined) parsed.car = word("car", car, CARS) ?? "drive";
  for (const name of ["overlays", "compare", "annotations", "step"] as const)
    if (options[name] !== undefined) parsed[name] = options[name]?.trim() ?? "";
  if (time !== undefined) {
    parsed.time = time?.trim() && Number.isFinite(Number(time)) ? Number(time) : null;
    if (time?.trim() && parsed.time === null) refuse("time", time, "a number of seconds");
  }
  if (selection !== undefined) parsed.selection = selection?.trim() ? selection.trim() : null;
  if (layers !== undefined) {
    const named = layers?.split(/[\s,;]+/).map((name) => word("layers", name, LAYERS)) ?? DEFAULT_LAYERS;
    parsed.settings.layers = DRAWN_LAYERS.filter((layer) => named.includes(layer));
    parsed.settings.showsLabels = named.includes("labels");
    parsed.request = { variants: VARIANTS.filter((name) => named.includes(name)), isDraped: named.includes("draped") };
  }
  if (route !== undefined) {
    // An id may hold any character, so the word is only taken where it stands alone.
    const [from, to, ...more] = route?.trim().split(TO) ?? [];
    parsed.route = from && to && more.length === 0 ? [from, to] : null;
    if (from && !parsed.route) refuse("route", route ?? "", "FROM to TO, with the names of two lanes");
  }
  if (view !== undefined) {
    const text = view?.trim() ?? "";
    const parts = text.split(/\s*[\s,;]\s*/);
    const numbers = parts.map((number) => (number ? Number(number) : NaN));
    const isCamera = numbers.length === 6 && numbers.every((number) => Math.abs(number) <= MAX_COORDINATE);
    const subject = text.replace(/^top(\s+of\s+|$)/i, "");
    if (isCamera) parsed.view = numbers;
    else if (/^(whole)?$/i.test(subject)) parsed.view = subject === text ? "whole" : "top";
    else if (isDamagedCamera(parts)) {
      refuse("view", text, "whole, top, or x,y,z,distance,heading,tilt, or the names of items");
      parsed.view = "whole";
    } else parsed.view = { subject, isTop: subject !== text };
  }
  return parsed;
}
