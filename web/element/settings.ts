// The user's choices, which hold for every map of an element.

import type { LabelKind } from "../generated/LabelKind.js";

export const THEMES = ["system", "light", "dark"] as const;
export const TABS = ["outline", "layers", "findings", "map"] as const;
export const CHANNELS = ["curvature", "width", "elevation", "slope", "banking", "speedLimit"] as const;
export const LABEL_KINDS: readonly LabelKind[] = ["road", "lane", "junction", "signal"];

export type Tab = (typeof TABS)[number];
export type Channel = (typeof CHANNELS)[number];

/** Replaced on every change, so that what depends on it can tell. */
export interface Settings {
  theme: (typeof THEMES)[number];
  /** None while the side panel is folded. */
  tab: Tab | "none";
  showsPlots: boolean;
  channels: Channel[];
  showsLabels: boolean;
  labels: LabelKind[];
}

/** Anything that is missing or not understood gets its default. */
export function settingsFrom(stored: Partial<Record<keyof Settings, unknown>>): Settings {
  const one = <T>(value: unknown, known: readonly T[], otherwise: T) =>
    known.find((each) => each === value) ?? otherwise;
  const some = <T>(value: unknown, known: readonly T[], otherwise = known) =>
    known.filter((each) => (Array.isArray(value) ? value : otherwise).includes(each));
  return {
    theme: one(stored.theme, THEMES, "system"),
    tab: one<Settings["tab"]>(stored.tab, TABS, "none"),
    showsPlots: stored.showsPlots === true,
    channels: some(stored.channels, CHANNELS),
    showsLabels: stored.showsLabels === true,
    labels: some(stored.labels, LABEL_KINDS),
  };
}

/** With a member taken out, or put in. */
export function toggled<T>(members: T[], member: T): T[] {
  return members.includes(member) ? members.filter((each) => each !== member) : [...members, member];
}
