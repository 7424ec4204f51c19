import { expect } from "@playwright/test";
import { blue, type Colour, near, paint, yellow } from "./support/picture.ts";
import { about, Sight } from "./support/sight.ts";
import { test } from "./support/viewer.ts";

const roof = near([195, 191, 186]);
const grass: Colour = (red, green, blue) => green > red + 15 && green > blue + 35;
const stone: Colour = (red, green, blue) => red > 140 && red >= green && green >= blue && red < blue + 15;
const steel: Colour = (red, green, blue) => red > 85 && green > red && blue > green && blue < red + 25;

test.beforeEach(({ viewer }) => viewer.visit("?map=/maps/objects.xodr"));

test("outlines, borders, markings of objects and rails lie where the file says", async ({ viewer }) => {
  const sight = await Sight.of(viewer, [12, -0.5], { zoom: 2 });

  // The outline is an L, and replaces a box of 20 m.
  expect(sight.edges(roof, [[1, 7], 0.5])).toEqual(about([2, 6], 0.05));
  expect(sight.edges(roof, [[1, 7], 2.5])).toEqual(about([2, 4], 0.05));
  expect(sight.edges(roof, [5, [-0.8, 3.8]])).toEqual(about([-0.5, 1.5], 0.05));
  await sight.expectName([3, 2.5], "object:ell");
  await sight.expectName([5, 2.5], "1/0/1");

  for (const north of [-1.6, 0, 1.2]) {
    const half = Math.sqrt(2 ** 2 - north ** 2);
    expect(sight.edges(grass, [[6.5, 12], 1 + north])).toEqual(about([9 - half, 9 + half], 0.06));
  }
  await sight.expectName([9, 1], "object:round");

  expect(sight.edges(stone, [[12, 18], 1.3])).toEqual(about([12.8, 13.2, 16.8, 17.2], 0.05));
  expect(sight.edges(grass, [15, [-1, 3.8]])).toEqual(about([0.2, 2.8], 0.05));
  await sight.expectName([17.1, 1.3], "object:island");

  // Stated markings replace the lines that a bay has without them.
  expect(sight.edges(yellow, [[8, 16], -1.5])).toEqual(about([10, 11, 11.5, 12.5, 13, 14], 0.05));
  expect(sight.edges(blue, [15, [-3.9, -1]])).toEqual(about([-3.5, -1.5], 0.05));
  expect(sight.edges(paint, [[8, 16], -2.5])).toEqual([]);
  await sight.expectName([12, -2.5], "object:marked");
  expect(sight.edges(paint, [[18, 22], 0])).toEqual(about([18.69, 18.81, 21.19, 21.31], 0.04));
  expect(sight.edges(paint, [20, [-3.5, 3.5]])).toEqual(about([-2.56, -2.44, 2.44, 2.56], 0.04));
  await sight.expectName([20, 1], "object:bay");

  // Standard gauge is 1.435 m between the rails' inner sides.
  const rails = [-0.07 - 1.435 / 2, -1.435 / 2, 1.435 / 2, 1.435 / 2 + 0.07].map((t) => t - 5.5);
  expect(sight.edges(steel, [12, [-6.8, -4.2]])).toEqual(about(rails, 0.04));
});

test("a skeleton, a lamp, a guard rail and a kerb stand as high as the file says", async ({ viewer }) => {
  const sight = await Sight.of(viewer, [47, 0], { zoom: 2, tilt: 10 });

  expect(sight.edges(steel, [[39, 45], 0, 3])).toEqual(about([39.8, 40.2], 0.1));
  expect(sight.edges(steel, [42, 0, [1, 5]])).toEqual(about([3.8, 4.2], 0.1));
  await sight.expectName([43, 0, 4], "object:frame");

  expect(sight.edges(steel, [[45, 47], 6, 3])).toEqual(about([46, 46], 0.1));
  await sight.expectName([46, 6, 3], "object:lamp");

  // The beam runs on between its posts, with air below it.
  expect(sight.edges(steel, [[47, 55], -3, 0.7])).toEqual(about([48, 54], 0.1));
  expect(sight.edges(steel, [50, -3, [0, 1.5]])).toEqual(about([0.44, 0.75], 0.06));
  await sight.expectName([50, -3, 0.6], "object:rail");

  const kerbFace: Colour = (red, green, blue) => stone(red, green, blue) && red < 200;
  expect(sight.edges(kerbFace, [49, 4, [-0.3, 0.4]])).toEqual(about([0, 0.3], 0.05));
});
