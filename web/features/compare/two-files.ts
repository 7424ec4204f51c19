// Tells whether two files that come together are versions of a map.

import { isCompanion } from "../../engine/files.js";
import { areVersions } from "../../io/map-names.js";

/** Files that were copied together have nearly the same time, and then their names decide. */
function oldestFirst(a: File, b: File): number {
  const lag = a.lastModified - b.lastModified;
  return Math.abs(lag) > 60_000 ? lag : a.name.localeCompare(b.name, "en", { numeric: true });
}

/** Gives the older of two maps. A projector file or an elevation model may come with them. */
export function oldVersionIn(files: File[]): File | undefined {
  const [older, newer, ...more] = files.filter(({ name }) => !isCompanion(name)).sort(oldestFirst);
  return older && newer && more.length === 0 && areVersions([older.name, newer.name]) ? older : undefined;
}
