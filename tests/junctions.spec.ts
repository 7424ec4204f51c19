import { expect } from "@playwright/test";
import { asphalt, near, paint } from "./support/picture.ts";
import { about, Sight } from "./support/sight.ts";
import { test, type Viewer } from "./support/viewer.ts";

test("a junction is paved to its boundary, at the heights of its grid", async ({ viewer }) => {
  await viewer.visit("?map=/maps/plaza.xodr");
  const height = (x: number, y: number) => 1 + (x * (16 - x)) / 50 + y / 20;
  const sight = await Sight.of(viewer, [8, 5, height(8, 5)], { zoom: 1, tilt: 7 });
  // No lane lies between y = 0 and y = 10.
  for (const y of [3, 5, 8]) {
    expect(sight.edges(asphalt, [[-2, 18], y, height(0, y)])).toEqual(about([0, 16], 0.1));
  }
  // The far edge stands out against the ground.
  for (const x of [2, 8, 14]) {
    expect(sight.edges(asphalt, [x, 13, [1, 5]])).toEqual(about([1, height(x, 13)], 0.08));
  }
  await sight.expectName([8, 5, height(8, 5)], "junction:9");
  await expect(viewer.value("x, y, z")).toHaveText(`8.000, 5.000, ${height(8, 5).toFixed(3)}`);
  await sight.expectName([10, 11.5, height(10, 11.5)], "2/0/1");
  await expect(viewer.links("Junction")).toHaveText(["9"]);
  expect(await viewer.number("z")).toBeCloseTo(height(await viewer.number("x"), await viewer.number("y")), 2);
});

test("a cross path, a virtual junction and a crossing are drawn, and lead to their roads", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/junctions.xodr");
  const sight = await Sight.of(viewer, [34, 1, 2]);

  // The path states no height, so its bars show only if it is lifted onto the road.
  const bars = Array.from({ length: 16 }, (_, edge) => -3.75 + edge / 2);
  expect(sight.edges(paint, [11, [-3.95, 3.95]])).toEqual(about(bars, 0.1));
  await sight.click([11, 2]);
  await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
  await expect(viewer.value("z")).toHaveText("2.000 m");
  await expect(viewer.links("Crosses from")).toHaveText(["1/0/-2"]);
  await expect(viewer.links("Crosses to")).toHaveText(["1/0/2"]);
  await viewer.press("Escape");

  // The branch lies between 6 m and 10 m from (18, -10).
  expect(sight.edges(asphalt, [[20, 32], -8])).toEqual(
    about(
      [6, 10].map((radius) => 18 + Math.sqrt(radius ** 2 - 2 ** 2)),
      0.1,
    ),
  );
  await sight.click([26, -8]);
  await viewer.follow("Meets at s 18", "1/0/-1");
  await viewer.follow("Branch at s 18", "3/0/-1");
  await viewer.follow("Junction", "8", "junction:8");
  await expect(viewer.links("Lies on")).toHaveText(["road:1"]);

  // A crossing is outlined along its stretches of both roads.
  await page.mouse.move(0, 0);
  await viewer.select("junction:9");
  await expect(viewer.links("Lies on")).toHaveText(["road:1", "road:4"]);
  const [crossing, accent] = [await sight.again(), near([31, 155, 255])];
  const sides = (...middles: number[]) =>
    about(
      middles.flatMap((middle) => [middle, middle]),
      0.2,
    );
  expect(crossing.edges(accent, [[30, 46], 2, 2])).toEqual(sides(34, 35, 41, 42));
  expect(crossing.edges(accent, [37, [-10, 10], 2])).toEqual(sides(-7, -6, 6, 7));
});

test.describe("a cross-section surface", () => {
  const height = (t: number) => (t < 0 ? -t / 4 : Math.min(t, 2) / 10 + Math.max(t - 2, 0) ** 2 / 4);
  const look = (viewer: Viewer) => Sight.of(viewer, [0.5, 17, height(-0.5)], { zoom: 3, tilt: 9 });

  test.beforeEach(({ viewer }) => viewer.visit("?map=/maps/trough.xodr"));

  test("shapes the road, strip by strip", async ({ viewer }) => {
    const sight = await look(viewer);
    // The road's far end stands out against the ground.
    for (const t of [3.7, 3, 1.5, -1, -3.5]) {
      expect(sight.edges(asphalt, [-t, 20, [height(t) - 0.3, 2]]).slice(1)).toEqual(about([height(t)], 0.04));
    }
    await sight.expectName([-3, 17, height(3)], "1/0/1");
    expect(await viewer.number("z")).toBeCloseTo(height(await viewer.number("t")), 2);
  });

  test("is picked where it is drawn", async ({ viewer }) => {
    const sight = await look(viewer);
    await sight.expectName([-3, 17, height(3)], "1/0/1");
    expect([await viewer.number("s"), await viewer.number("t")]).toEqual(about([17, 3], 0.05));
  });
});
