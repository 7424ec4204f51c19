// Features add to the viewer through this registry. A feature's state for a map is made with `mapState`.

import type { Options } from "../io/option-names.js";
import { byOrder } from "../util/collections.js";
import type { OpenMap } from "./open-map.js";
import type { Methods } from "./public-api.js";
import type { Viewer } from "./viewer.js";

/** Names where a part is shown. The screen lays out the first group, and a feature's panel shows each of the others. */
export type PlaceName =
  | ("marks" | "overlay" | "bar" | "left" | "middle" | "grid" | "foot" | "dialogs" | "centre" | "below")
  | ("inspector-header" | "inspector-actions" | "inspector-switches" | "inspector-facts")
  | ("route-actions" | "layer-options");

/** A part is a piece of the screen. It is rendered again when reactive state that it read has changed. */
export interface Part {
  place: PlaceName;
  /** Parts in one place are shown in rising order. */
  order: number;
  render?: (map: OpenMap, viewer: Viewer) => unknown;
  /** A part that is also shown while no map is open has this in place of `render`. */
  renderAlways?: (viewer: Viewer) => unknown;
}

/** The top bar has a menu for each thing that people come for. */
export const MENUS = ["Inspect", "Review", "Replay", "Edit", "Share", "Help"] as const;
export const GROUPS = [...MENUS, "Camera", "Show"] as const;
export type Group = (typeof GROUPS)[number];

/** Describes a tab of the side panel. Its name is stored in the settings. */
export interface Tab {
  name: string;
  title: string;
  order: number;
  /** This menu lists the tab too. */
  menu?: Group;
  render: (map: OpenMap, viewer: Viewer) => unknown;
  badge?: (map: OpenMap) => unknown;
}

export type Command = (map: OpenMap, viewer: Viewer) => unknown;

/** The menus, the command palette, the key handler, the help sheet and the buttons' tooltips all read the same action. */
export interface Action {
  group: Group;
  order: number;
  title: string;
  run: Command;
  key?: string;
  /** The palette also finds the action by these words. */
  keywords?: string;
  /** Without this, the action is only in the palette. */
  isInMenu?: boolean;
  /** A toggle says whether it is on. */
  isOn?: (map: OpenMap, viewer: Viewer) => boolean;
  isOffered?: (map: OpenMap, viewer: Viewer) => boolean;
  /** Is true if `run` is a {@link ViewCommand}. */
  needsOnlyView?: boolean;
}

/** A shortcut is a row of the help sheet, for keys that would make no sense in a menu or the palette. */
export interface Shortcut {
  group: Group;
  order: number;
  title: string;
  /** Holds the commands by key name. Null lists a key that the feature listens for itself. */
  keys: Record<string, Command | null>;
  /** Is true if each of its commands is a {@link ViewCommand}. */
  needsOnlyView?: boolean;
}

/** A command that needs only the view also works in the preview of a map that is being read. */
export type ViewCommand = (subject: Pick<OpenMap, "view">) => unknown;

export interface FoundOverlays {
  /** These are the files that are left, and any map that an overlay holds. */
  mapFiles: File[];
  show(map: OpenMap): Promise<void>;
}

export interface Feature {
  /** Holds CSS for the shadow root. */
  styles?: string;
  parts?: Part[];
  tab?: Tab;
  actions?: Action[];
  shortcuts?: Shortcut[];
  /** Runs once for each viewer. */
  start?(viewer: Viewer): unknown;
  /** Implements public methods of the element. */
  methods?(viewer: Viewer): Partial<Methods>;
  /** Can take a key that is pressed on the canvas, ahead of the shortcuts. */
  commandForKey?(event: KeyboardEvent, map: OpenMap): Command | undefined;
  /** Returns a promise if it can open a file that is not a map. */
  openFile?(file: File, viewer: Viewer): Promise<void> | undefined;
  /** Returns a promise if some of the files may be data to lay over a map. */
  findOverlays?(files: File[]): Promise<FoundOverlays> | undefined;
  /** Opens a map from files, with options. Only the app can, since it must know where each map is from. */
  openVersion?(files: File[], options: Options, viewer: Viewer): Promise<unknown>;
  /** Runs after each render, when the parts are in the page. */
  afterRender?(map: OpenMap): void;
}

const registered: Feature[] = [];

export const features: readonly Feature[] = registered;

/** A feature calls this when its module is imported, before any viewer starts. */
export function registerFeature(feature: Feature): void {
  registered.push(feature);
}

export const partsIn = (place: PlaceName) =>
  features.flatMap(({ parts = [] }) => parts.filter((part) => part.place === place)).sort(byOrder);

/** Renders a place that lies inside another part. */
export const renderPlace = (place: PlaceName, map: OpenMap, viewer: Viewer) =>
  partsIn(place).map((part) => part.render?.(map, viewer));
