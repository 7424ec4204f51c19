import { expect } from "@playwright/test";
import { asphalt, type Colour, leaves, middle, paint, type Picture, signRed } from "./support/picture.ts";
import { cell, test } from "./support/viewer.ts";

function around(picture: Picture, colour: Colour, [x, y]: readonly [number, number], reach: number) {
  return picture.find(colour).filter((point) => Math.hypot(point.x - x, point.y - y) < reach);
}

test.beforeEach(({ viewer }) => viewer.visit("?map=/maps/street.xodr"));

test("objects, paint and signs are drawn in their places, and a click names them @both", async ({ page, viewer }) => {
  const pixel = await viewer.flyAbove("42 -2");
  await viewer.press("Escape");
  const [picture, metre] = [await viewer.picture(), pixel(1, 0)[0] - pixel(0, 0)[0]];
  for (const east of [-2, 8]) {
    const crown = around(picture, leaves, pixel(east, 13), 3 * metre);
    expect(crown.length / metre ** 2 / (Math.PI * 2 ** 2)).toBeGreaterThan(0.7);
    expect(Math.abs(middle(crown).x - pixel(east, 13)[0])).toBeLessThan(0.4 * metre);
  }
  // Half of a crosswalk is paint.
  expect(around(picture, paint, pixel(10, 0), 1.5 * metre).length / metre ** 2 / (Math.PI * 1.5 ** 2)).toBeCloseTo(
    0.5,
    0.7,
  );

  const places = [
    ["object:trees", 8, 13],
    ["object:house", -2, -10],
    ["object:zebra", 10, 0],
    ["object:arrow", -2, 0],
    ["signal:line", 6.5, 0],
    ["signal:stop", 6, -3],
    ["marking:1/0/0", 0, 2.3],
  ] as const;
  for (const [name, east, north] of places) {
    await page.mouse.move(...pixel(east, north));
    await expect(viewer.inspector.getByRole("heading")).toHaveText(name);
  }
  await page.mouse.click(...pixel(6, -3));
  await viewer.value("Governs").getByRole("button", { name: "1/0/-1" }).click();
  await expect(viewer.value("Width")).toHaveText("4.000 m");
});

test("a sign shows its face only to the traffic that it is for", async ({ viewer }) => {
  await viewer.flyAbove("48 -5");
  await viewer.press("Escape");
  await viewer.orbit(13, 11);
  const red = async () => around(await viewer.picture(), signRed, [500, 280], 120).length;
  expect(await red()).toBeGreaterThan(200);
  await viewer.orbit(26, 0);
  expect(await red()).toBe(0);
});

test("a tunnel's road is seen from above, and a bridge hides the road below", async ({ page, viewer }) => {
  const pixel = await viewer.flyAbove("102 42");
  await viewer.press("Escape");
  const metre = pixel(1, 0)[0] - pixel(0, 0)[0];
  const road = around(await viewer.picture(), asphalt, pixel(0, 3), metre);
  expect(road.length / metre ** 2 / Math.PI).toBeGreaterThan(0.9);
  await page.mouse.move(...pixel(2.2, 3));
  await expect(viewer.inspector.getByRole("heading")).toHaveText("tunnel:t");

  const crossing = await viewer.flyAbove("90 -2");
  await viewer.press("Escape");
  await page.mouse.move(...crossing(12, 0));
  await expect(viewer.value("z")).toContainText("6.000");
});

test("objects have a layer of their own, and what is not drawn is listed", async ({ viewer }) => {
  await viewer.press("t", "f");
  const layers = await viewer.openTab("Layers");
  await layers.getByRole("checkbox", { name: "Lanes", exact: true }).uncheck();
  const withTrees = (await viewer.picture()).find(leaves).length;
  await layers.getByRole("checkbox", { name: "Objects" }).uncheck();
  expect([withTrees > 300, (await viewer.picture()).find(leaves).length]).toEqual([true, 0]);
  await expect(cell(await viewer.openTab("Map"), "<CRG> in <surface>")).toHaveText("1");
});
