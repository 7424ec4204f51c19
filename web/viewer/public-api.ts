// Declares the events and methods that docs/element.md describes.

import type { Info, Location, Route } from "../engine/protocol.js";

export interface RoadLensEvents {
  progress: { fraction: number };
  preview: null;
  load: Info;
  error: { message: string };
  select: { id: string | null };
  step: { name: string; number: number };
}

export interface PictureOptions {
  format?: "png" | "svg";
  /** The size is in CSS pixels, and is the element's by default. */
  width?: number;
  height?: number;
  /** A PNG has this many times the pixels on each side. */
  scale?: number;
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
  picture(options: unknown): Promise<Blob>;
}
