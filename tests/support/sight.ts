import { expect } from "@playwright/test";
import type { Colour, Picture } from "./picture.ts";
import { holesOfShapes } from "./shapes.ts";
import { middleOf, type Viewer } from "./viewer.ts";

/** A place is in the map's own metres. */
export type Place = readonly [x: number, y: number, z?: number];

type Range = readonly [number, number];

/** A line runs along the one axis that has a range. */
type Line = readonly [x: number | Range, y: number | Range, z?: number | Range];

const SAMPLES = 2000;
const FIELD_OF_VIEW = 0.7;
const ORBIT_STEP = 0.12;

/** Makes `toEqual` match each number within a tolerance. */
export const about = (numbers: number[], tolerance: number) =>
  numbers.map((number) => expect.closeTo(number, -Math.log10(2 * tolerance)));

/** Holds a picture from close up, in which places are found by their coordinates. */
export class Sight {
  private constructor(
    private readonly viewer: Viewer,
    private readonly picture: Picture,
    private readonly pixel: (place: Place) => readonly [number, number],
  ) {}

  /** Flies above a place, zooms in by so many steps, and tilts by so many to look north. */
  static async of(viewer: Viewer, [x, y, z = 0]: Place, { zoom = 0, tilt = 0 } = {}) {
    await viewer.searchFromAbove([x, y, z].join(" "));
    await viewer.press("Escape", ...Array<string>(zoom).fill("+"));
    await viewer.orbit(0, tilt);
    const picture = await viewer.picture();
    const [centre, scale] = [await middleOf(viewer.canvas), await viewer.pixelsPerMetre()];
    const distance = centre.y / Math.tan(FIELD_OF_VIEW / 2) / scale;
    const [sin, cos] = [Math.sin(tilt * ORBIT_STEP), Math.cos(tilt * ORBIT_STEP)];
    return new Sight(viewer, picture, (place) => {
      const [east, north, up] = [place[0] - x, place[1] - y, (place[2] ?? 0) - z];
      // From straight above there is no perspective.
      const size = tilt === 0 ? scale : (scale * distance) / (distance + north * sin - up * cos);
      return [centre.x + east * size, centre.y - (north * cos + up * sin) * size];
    });
  }

  shows(colour: Colour, place: Place) {
    return this.picture.has(colour, ...this.pixel(place));
  }

  /** Returns where a colour starts and stops along a line, in turn. */
  edges(colour: Colour, line: Line) {
    const axis = line.findIndex((part) => typeof part === "object");
    const [edges, [x, y, z = 0]] = [[] as number[], line];
    for (let step = 0; step <= SAMPLES; step++) {
      const at = (part: number | Range) =>
        typeof part === "number" ? part : part[0] + ((part[1] - part[0]) * step) / SAMPLES;
      const place = [at(x), at(y), at(z)] as const;
      if (this.shows(colour, place) !== (edges.length % 2 === 1)) edges.push(place[axis] ?? NaN);
    }
    return edges;
  }

  /** Tells what is written between two corners by the holes in each letter, from left to right: STOP is 0, 0, 1, 1. */
  holesOfLetters(ink: Colour, lowerLeft: Place, upperRight: Place) {
    const [[left, bottom], [right, top]] = [this.pixel(lowerLeft), this.pixel(upperRight)];
    return holesOfShapes(right - left, bottom - top, (x, y) => this.picture.has(ink, left + x, top + y));
  }

  /** The pointer on a place makes the inspector name an item. */
  async expectName(place: Place, name: string) {
    await this.viewer.page.mouse.move(...this.pixel(place));
    await expect(this.viewer.inspector.getByRole("heading")).toHaveText(name);
  }

  click(place: Place) {
    return this.viewer.page.mouse.click(...this.pixel(place));
  }

  /** Takes a new picture from the same viewpoint. */
  async again() {
    return new Sight(this.viewer, await this.viewer.picture(), this.pixel);
  }
}
