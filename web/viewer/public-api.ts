// Declares the events and methods that docs/element.md describes.

import type { Info, Location, Route } from "../engine/protocol.js";

export interface RoadLensEvents {
  progress: { fraction: number };
  preview: null;
  load: Info;
  error: { message: string };
  select: { id: string | null };
}

/** The arguments come from a page's script, so each method checks them. */
export interface Methods {
  load(source: unknown): Promise<Info>;
  addOverlays(source: unknown): Promise<void>;
  select(id: unknown): Promise<void>;
  locate(x: number, y: number, z?: number): Promise<Location>;
  route(from: unknown, to: unknown): Promise<Route>;
  setLight(id: unknown, colour: unknown): Promise<void>;
  link(): Promise<string>;
}
