// Defines the user's settings, which hold for every map of a viewer. Each table maps a setting's values to titles.

import type { ColourBy, Layer } from "../engine/protocol.js";
import { keysOf } from "../util/collections.js";

export const THEMES = { system: "System", light: "Light", dark: "Dark" };
export const DETAILS = { coarse: "Coarse", normal: "Normal", finest: "Finest" };
export const COLOURINGS: Record<ColourBy | "none", string> = {
  none: "Material",
  laneType: "Lane type",
  curvature: "Curvature",
  radius: "Radius",
  width: "Width",
  slope: "Slope",
  height: "Height",
  speedLimit: "Speed limit",
  direction: "Direction",
  junction: "Junction",
  road: "Road",
};

/** These layers are on by default. */
export const SCENERY = {
  lanes: "Lanes",
  junctions: "Junctions",
  markings: "Markings",
  signals: "Signals",
  objects: "Objects",
  grid: "Grid",
};

export const GUIDES: Record<Exclude<Layer, keyof typeof SCENERY>, string> = {
  referenceLines: "Reference lines",
  laneCentres: "Lane centres",
  links: "Links",
  junctionOutlines: "Junction outlines",
  wireframe: "Wireframe and sample points",
};

/** Keys and values are stored. A feature adds its own by augmenting this and calling `registerSettings`. */
export interface Settings {
  theme: keyof typeof THEMES;
  /** Holds the name of the open tab, or "none". */
  tab: string;
  layers: Layer[];
  colourBy: keyof typeof COLOURINGS;
  /** Holds the ends of the colour scale, or null to take them from the map's values. */
  colourRange: [number, number] | null;
  detail: keyof typeof DETAILS;
  showsLabels: boolean;
}

export type StoredSettings = Partial<Record<keyof Settings, unknown>>;

/** Each parser returns the default for a value that is missing or not understood. */
type Parsers = { [Key in keyof Settings]?: (stored: unknown) => Settings[Key] };

export function rangeFrom(value: unknown): Settings["colourRange"] {
  const [low, high] = Array.isArray(value) ? (value as unknown[]) : [];
  return typeof low === "number" && typeof high === "number" && low < high && high - low < Infinity
    ? [low, high]
    : null;
}

const oneOf =
  <T>(known: readonly T[], otherwise: T) =>
  (value: unknown) =>
    known.find((each) => each === value) ?? otherwise;

export const someOf =
  <T>(known: readonly T[], otherwise = known) =>
  (value: unknown) =>
    known.filter((each) => (Array.isArray(value) ? value : otherwise).includes(each));

const parsers: Parsers = {
  theme: oneOf(keysOf(THEMES), "system"),
  tab: (value) => (typeof value === "string" ? value : "none"),
  layers: someOf<Layer>(keysOf({ ...SCENERY, ...GUIDES }), keysOf(SCENERY)),
  colourBy: oneOf(keysOf(COLOURINGS), "none"),
  colourRange: rangeFrom,
  detail: oneOf(keysOf(DETAILS), "normal"),
  showsLabels: (value) => value === true,
};

export function registerSettings(more: Parsers): void {
  Object.assign(parsers, more);
}

export function settingsFrom(stored: StoredSettings): Settings {
  const entries = Object.entries(parsers).map(([key, parse]) => [key, parse(stored[key as keyof Settings])]);
  return Object.fromEntries(entries) as Settings;
}
