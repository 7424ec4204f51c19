// Checks the faces of the signs in signs.xodr and symbols.osm.

import { expect } from "@playwright/test";
import { type Colour, signRed } from "./picture.ts";
import { about, Sight } from "./sight.ts";
import type { Viewer } from "./viewer.ts";

export const white: Colour = (red, green, blue) => Math.min(red, green, blue) > 150 && Math.abs(green - blue) < 12;
const redInk: Colour = (red, green) => red > green + 70;

/** Signs are 1 m square and 1 m up, along y = 10. This looks at those about one x. */
export const face = (viewer: Viewer, x: number) => Sight.of(viewer, [x, 10, 1.5], { zoom: 6, tilt: 12 });

/** Reads what is within a half width of x, between two heights. */
export const read = (sight: Sight, ink: Colour, x: number, half: number, [bottom, top]: [number, number]) =>
  sight.holesOfLetters(ink, [x - half, 10, bottom], [x + half, 10, top]);

/** Checks how far the red reaches to either side of x, at a height. */
function expectRedWithin(sight: Sight, x: number, z: number, half: number) {
  const edges = sight.edges(signRed, [[x - 0.6, x + 0.6], 10, z]);
  expect([edges[0], edges.at(-1)]).toEqual(about([x - half, x + half], 0.05));
}

export function expectOctagon(sight: Sight, x: number) {
  for (const up of [-0.4, 0, 0.4])
    expectRedWithin(sight, x, 1.5 + up, Math.min(0.47, 0.47 * Math.SQRT2 - Math.abs(up)));
}

export function expectTriangleOnItsPoint(sight: Sight, x: number) {
  for (const up of [0.2, 0.5, 0.9]) expectRedWithin(sight, x, 1 + up, up / 2);
}

export function expectRing(sight: Sight, x: number) {
  for (const up of [-0.4, 0, 0.3]) expectRedWithin(sight, x, 1.5 + up, Math.sqrt(0.5 ** 2 - up ** 2));
  expect(sight.shows(white, [x, 10, 1.8])).toBe(true);
}

export function expectStop(sight: Sight, x: number) {
  expectOctagon(sight, x);
  expect(read(sight, white, x, 0.42, [1.32, 1.68])).toEqual([0, 0, 1, 1]);
}

export function expectYield(sight: Sight, x: number) {
  expectTriangleOnItsPoint(sight, x);
  expect(read(sight, redInk, x, 0.225, [1.7, 1.85])).toEqual([0, 0, 0, 0, 1]);
}
