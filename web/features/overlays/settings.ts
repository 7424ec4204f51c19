// Reads and writes the settings of an overlay, which follow its address in the `overlays` option.

import type { Alignment } from "../../engine/protocol.js";
import { keysOf } from "../../util/collections.js";

export const AXES: Record<Alignment["axes"], string> = {
  map: "As the map's",
  swapped: "x and y swapped",
  "left-handed": "y mirrored",
  "lon-lat": "Longitude, latitude",
  "lat-lon": "Latitude, longitude",
};

export const UNALIGNED: Alignment = { axes: "map", turn: 0, shift: [0, 0] };
/** No number in a setting is larger. */
export const MAX_NUMBER = 1e9;

/** A setting that is at its default has no value, or false. */
export type Setting = [name: string, value: string | number | boolean | null | undefined];

export function settingsText(settings: Setting[]): string {
  const given = settings.filter(([, value]) => value !== undefined && value !== null && value !== false);
  const text = new URLSearchParams(
    given.map(([name, value]) => [name, value === true ? "" : String(value)]),
  ).toString();
  return text && `#${text.replace(/=(?=&|$)/g, "").replaceAll("%2C", ",")}`;
}

/** Reads settings. A value that is not understood gives the default, and is noted in `faults`. */
export class Settings extends URLSearchParams {
  readonly faults: string[] = [];

  word<T extends string>(name: string, known: readonly T[]): T | undefined {
    const text = this.get(name)?.toLowerCase();
    const word = known.find((each) => each === text);
    if (text !== undefined && !word) this.faults.push(`${name} is one of ${known.join(", ")}`);
    return word;
  }

  numbers(name: string, least: number): number[] {
    const numbers = this.get(name)
      ?.split(",")
      .map((part) => (part.trim() ? Number(part) : NaN));
    if (!numbers || (numbers.length >= least && numbers.every((number) => Math.abs(number) <= MAX_NUMBER)))
      return numbers ?? [];
    this.faults.push(`${name} is ${least === 1 ? "a number" : "numbers with commas between them"}`);
    return [];
  }

  /** The shift's third number comes after the alignment. */
  alignment(): [Alignment, number] {
    const [[turn = 0], [x = 0, y = 0, z = 0]] = [this.numbers("turn", 1), this.numbers("shift", 2)];
    return [{ axes: this.word("axes", keysOf(AXES)) ?? "map", turn, shift: [x, y] }, z];
  }
}

export const alignmentSettings = ({ axes, turn, shift }: Alignment, rise = 0): Setting[] => [
  ["axes", axes !== "map" && axes],
  ["turn", turn !== 0 && turn],
  ["shift", [...shift, rise].some(Boolean) && [...shift, ...(rise ? [rise] : [])].join()],
];
