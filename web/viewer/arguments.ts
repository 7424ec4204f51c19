// Checks what a page passes to the element's methods. The reader would crash on a value of the wrong type.

import type { MapSource } from "../io/map-source.js";

/** A Lanelet2 id is a number in most programs. */
export function nameFrom(value: unknown): string {
  if (typeof value === "string" || typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  throw new TypeError("A name is a string, or a whole number.");
}

const isSource = (value: unknown): value is MapSource =>
  typeof value === "string" || value instanceof Blob || value instanceof URL;

export function sourcesFrom(value: unknown): MapSource[] {
  const sources = Array.isArray(value) ? (value as unknown[]) : [value];
  if (sources.length > 0 && sources.every(isSource)) return sources;
  throw new TypeError("A map is a File, a Blob or an address, or a list of them.");
}
