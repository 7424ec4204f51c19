import { expect } from "@playwright/test";
import { blue, green, near, paint, yellow } from "./support/picture.ts";
import { about, Sight } from "./support/sight.ts";
import { test } from "./support/viewer.ts";

test("markings have their sway, lines, weight and colour @both", async ({ viewer }) => {
  await viewer.visit("?map=/maps/markings.xodr");
  const sight = await Sight.of(viewer, [10, -0.5], { zoom: 2 });

  const swaying = (s: number) => -2.5 + (s < 10 ? 0.03 * s ** 2 - 0.002 * s ** 3 : 1 - 0.2 * (s - 10));
  for (const s of [5, 7, 9, 12, 19]) {
    expect(sight.edges(paint, [s, [-4.5, -0.5]])).toEqual(about([swaying(s) - 0.1, swaying(s) + 0.1], 0.05));
  }
  await sight.expectName([9, swaying(9)], "marking:1/0/-1");
  await sight.expectName([9, -2.5], "1/0/-2");

  // Explicit lines are painted once, where a pattern repeats.
  expect(sight.edges(paint, [[0.5, 19.5], 3])).toEqual(about([3, 5], 0.05));
  expect(sight.edges(paint, [[0.5, 19.5], 2.5])).toEqual(about([10, 15], 0.05));
  expect(sight.edges(paint, [4, [1, 4]])).toEqual(about([2.8, 3.2], 0.04));
  expect(sight.edges(yellow, [[0.5, 19.5], 0])).toEqual(about([1, 3, 8, 10, 15, 17], 0.05));
  await sight.expectName([4, 3], "marking:1/0/1");

  expect(sight.edges(paint, [8, [4, 5.8]])).toEqual(about([5 - 0.06, 5 + 0.06], 0.03));
  expect(sight.edges(paint, [12, [4, 5.8]])).toEqual(about([5 - 0.125, 5 + 0.125], 0.03));

  const [red, orange, violet] = [near([229, 57, 47]), near([242, 140, 40]), near([154, 98, 214])];
  for (const [index, colour] of [yellow, red, blue, green, orange, violet].entries()) {
    const shown = [1.9, 2.1, 4.9, 5.1].map((s) => sight.shows(colour, [s + 3 * index, -5]));
    expect(shown).toEqual([false, true, true, false]);
  }
});
