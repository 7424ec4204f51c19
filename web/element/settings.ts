// The user's choices, which hold for every map of an element. Each table has the values of one, with their titles.

import type { ColourBy } from "../generated/ColourBy.js";
import type { LabelKind } from "../generated/LabelKind.js";
import type { Layer } from "../generated/Layer.js";

export const TABS = ["outline", "layers", "findings", "map", "drive"] as const;
export const CHANNELS = ["curvature", "width", "elevation", "slope", "banking", "speedLimit"] as const;
export const THEMES = { system: "As the system", light: "Light", dark: "Dark" };
export const DETAILS = { coarse: "Coarse", normal: "Normal", finest: "Finest" };
export const LABELS: Record<LabelKind, string> = {
  road: "Roads",
  lane: "Lanes",
  junction: "Junctions",
  signal: "Signals",
};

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

/** The layers that are on at first. */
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

export type Tab = (typeof TABS)[number];
export type Channel = (typeof CHANNELS)[number];

/** Replaced on every change, so that what depends on it can tell. */
export interface Settings {
  theme: keyof typeof THEMES;
  /** None while the side panel is folded. */
  tab: Tab | "none";
  layers: Layer[];
  colourBy: keyof typeof COLOURINGS;
  /** The ends of the colouring's scale; null where the map's values set them. */
  colourRange: [number, number] | null;
  detail: keyof typeof DETAILS;
  showsPlots: boolean;
  channels: Channel[];
  showsLabels: boolean;
  labels: LabelKind[];
  /** The address that links lead to; empty for this site. */
  viewer: string;
}

export const keysOf = <Key extends string>(table: Record<Key, unknown>) => Object.keys(table) as Key[];

export function rangeFrom(value: unknown): Settings["colourRange"] {
  const [low, high] = Array.isArray(value) ? (value as unknown[]) : [];
  return typeof low === "number" && typeof high === "number" && low < high && high - low < Infinity
    ? [low, high]
    : null;
}

/** Anything that is missing or not understood gets its default. */
export function settingsFrom(stored: Partial<Record<keyof Settings, unknown>>): Settings {
  const one = <T>(value: unknown, known: readonly T[], otherwise: T) =>
    known.find((each) => each === value) ?? otherwise;
  const some = <T>(value: unknown, known: readonly T[], otherwise = known) =>
    known.filter((each) => (Array.isArray(value) ? value : otherwise).includes(each));
  return {
    theme: one(stored.theme, keysOf(THEMES), "system"),
    tab: one<Settings["tab"]>(stored.tab, TABS, "none"),
    layers: some<Layer>(stored.layers, keysOf({ ...SCENERY, ...GUIDES }), keysOf(SCENERY)),
    colourBy: one(stored.colourBy, keysOf(COLOURINGS), "none"),
    colourRange: rangeFrom(stored.colourRange),
    detail: one(stored.detail, keysOf(DETAILS), "normal"),
    showsPlots: stored.showsPlots === true,
    channels: some(stored.channels, CHANNELS),
    showsLabels: stored.showsLabels === true,
    labels: some(stored.labels, keysOf(LABELS)),
    viewer: typeof stored.viewer === "string" ? stored.viewer : "",
  };
}

/** With a member taken out, or put in. */
export function toggled<T>(members: T[], member: T): T[] {
  return members.includes(member) ? members.filter((each) => each !== member) : [...members, member];
}
