// Between options as text and what they stand for. They are stored in links, so no word may change its meaning.

import type { Layer } from "../generated/Layer.js";
import type { MapRequest } from "../worker/core.js";
import { causeOf } from "./cause.js";
import type { Desk } from "./desk.js";
import type { OpenMap } from "./open-map.js";
import type { Options } from "./option-names.js";
import { COLOURINGS, GUIDES, keysOf, rangeFrom, SCENERY, type Settings, THEMES } from "./settings.js";

const CONTROLS = ["folded", "full", "none"] as const;
const CARS = ["drive", "paused", "follow", "none"] as const;
const USUAL_LAYERS = keysOf(SCENERY);
const DRAWN_LAYERS: Layer[] = [...USUAL_LAYERS, ...keysOf(GUIDES)];
const LAYERS = [...DRAWN_LAYERS, "labels", "temporaryLanes", "draped"] as const;
/** Of a position or distance, in metres. No map reaches further. */
const FURTHEST = 2e9;

/** What options ask for. One that is missing stays as it is. */
export interface Wishes {
  settings: Partial<Settings>;
  request: Partial<MapRequest>;
  controls?: (typeof CONTROLS)[number];
  car?: (typeof CARS)[number];
  view?: number[] | "top" | "whole";
  selection?: string | null;
  route?: [string, string] | null;
}

/** Why an option was not carried out. */
export interface Complaint {
  subject: keyof Options;
  message: string;
}

const spelt = (name: string) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
const letters = (word: string) => word.toLowerCase().replace(/[^a-z]/g, "");

/** `complain` is told of each value that is not understood. That one gets its default. */
export function readOptions(options: Options, complain: (complaint: Complaint) => void): Wishes {
  const refuse = (name: keyof Options, value: string, expected: string) => {
    complain({ subject: name, message: `${name}="${value.slice(0, 60)}" is not understood; expected ${expected}.` });
  };
  const word = <T extends string>(name: keyof Options, text: string | null, known: readonly T[]) => {
    const found = known.find((each) => letters(each) === letters(text ?? ""));
    if (!found && text?.trim()) refuse(name, text, `one of ${known.map(spelt).join(", ")}`);
    return found;
  };
  const { view, selection, route, layers, colouring, theme, controls, car } = options;
  const wishes: Wishes = { settings: {}, request: {} };
  if (colouring !== undefined) {
    const [, name = null, ends = ""] = /^(\D*?)\s*(-?\.?\d.*)?$/s.exec(colouring ?? "") ?? [];
    wishes.settings.colourBy = word("colouring", name, keysOf(COLOURINGS)) ?? "none";
    wishes.settings.colourRange = rangeFrom(ends.split(/\s+to\s+/i).map(Number));
    if (ends && !wishes.settings.colourRange)
      refuse("colouring", colouring ?? "", "a rising range, as in width 2 to 4");
  }
  if (theme !== undefined) wishes.settings.theme = word("theme", theme, keysOf(THEMES)) ?? "system";
  if (controls !== undefined) wishes.controls = word("controls", controls, CONTROLS) ?? "folded";
  if (car !== undefined) wishes.car = word("car", car, CARS) ?? "drive";
  if (selection !== undefined) wishes.selection = selection?.trim() ? selection.trim() : null;
  if (layers !== undefined) {
    const named = layers?.split(/[\s,;]+/).map((name) => word("layers", name, LAYERS)) ?? USUAL_LAYERS;
    wishes.settings.layers = DRAWN_LAYERS.filter((layer) => named.includes(layer));
    wishes.settings.showsLabels = named.includes("labels");
    wishes.request = { hasTemporaryLanes: named.includes("temporaryLanes"), isDraped: named.includes("draped") };
  }
  if (route !== undefined) {
    // An id may hold any character, so the word is only taken where it stands alone.
    const [from, to, ...more] = route?.trim().split(/\s+to\s+/i) ?? [];
    wishes.route = from && to && more.length === 0 ? [from, to] : null;
    if (from && !wishes.route) refuse("route", route ?? "", "FROM to TO, with the names of two lanes");
  }
  if (view !== undefined) {
    const text = view?.trim().toLowerCase() ?? "";
    const numbers = text.split(/\s*[\s,;]\s*/).map((number) => (number ? Number(number) : NaN));
    const isCamera = numbers.length === 6 && numbers.every((number) => Math.abs(number) <= FURTHEST);
    wishes.view = isCamera ? numbers : text === "top" ? "top" : "whole";
    if (wishes.view === "whole" && !["", "whole"].includes(text))
      refuse("view", text, "whole, top, or x,y,z,distance,heading,tilt");
  }
  return wishes;
}

/** To within a tenth of a pixel. */
function cameraText(camera: Float64Array): string {
  const [x = 0, y = 0, z = 0, distance = 1, heading = 0, tilt = 0] = camera;
  const digits = Math.max(Math.ceil(4 - Math.log10(distance)), 0);
  const rounded = (digits: number) => (value: number) => Number(value.toFixed(digits));
  return [...[x, y, z, distance].map(rounded(digits)), ...[heading, tilt].map(rounded(4))].join();
}

/** Those that bring back what a map shows, less the ones that are as by default. */
export function viewOptions({ view, selection, routing, request, isFollowing }: OpenMap, { settings }: Desk): Options {
  const extras = { labels: settings.showsLabels, temporaryLanes: request.hasTemporaryLanes, draped: request.isDraped };
  const layers = [...settings.layers, ...keysOf(extras).filter((name) => extras[name])];
  const [lanes, range] = [routing.route?.lanes, settings.colourRange ? ` ${settings.colourRange.join(" to ")}` : ""];
  return {
    view: view.isAsOpened ? (view.isTopView ? "top" : "whole") : cameraText(view.camera),
    ...(selection.selected && { selection: selection.name }),
    ...(routing.route && { route: [lanes?.[0] ?? routing.from, lanes?.at(-1) ?? routing.to].join(" to ") }),
    ...(layers.join() !== USUAL_LAYERS.join() && { layers: layers.map(spelt).join() }),
    ...(settings.colourBy !== "none" && { colouring: `${spelt(settings.colourBy)}${range}` }),
    ...(isFollowing && { car: "follow" }),
  };
}

/** Carries out what concerns a map. Resolves to complaints about the items that it does not have. */
export async function grant(map: OpenMap, { view, selection, route, car }: Partial<Wishes>): Promise<Complaint[]> {
  if (Array.isArray(view)) map.view.restoreCamera(Float64Array.from(view));
  else if (view) map.view.open(view === "top");
  if (car) map.setCar(car);
  if (route === null) map.routing.clear();
  const select = async (id: string | null) => {
    const isStillWanted = await map.selection.pinNamed(id);
    if (isStillWanted && id !== null && !map.selection.selected) throw new Error(`The map has no "${id}".`);
  };
  const outcomes = await Promise.allSettled([
    selection === undefined ? undefined : select(selection),
    route ? map.routing.show(...route, false) : undefined,
  ]);
  return outcomes.flatMap((outcome, index) =>
    outcome.status === "rejected"
      ? [{ subject: index === 0 ? "selection" : "route", message: causeOf(outcome.reason) }]
      : [],
  );
}
