import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { asphalt, type Colour, Picture } from "./support/picture.ts";
import { boxOf, cell, overlaps, test } from "./support/viewer.ts";

const junctionLabel: Colour = (red, green, blue) => red === 105 && green === 65 && blue === 198;

test("the ruler gives distance and height difference", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
  const pixel = await viewer.flyAbove("50 -3");
  await page.getByRole("button", { name: "Measure" }).click();
  await page.mouse.click(...pixel(-6, 0));
  await page.mouse.click(...pixel(6, 5));
  const ruler = page.getByRole("region", { name: "Ruler" });
  await expect(ruler).toContainText("Click to measure again");
  const value = async (label: string) => parseFloat(await cell(ruler, label).innerText());
  expect(await value("Distance in plan")).toBeCloseTo(13, 0);
  expect(await value("Height difference")).toBeCloseTo(1.2, 1);
  await expect(page.locator(".marks")).toHaveText(await cell(ruler, "Distance in plan").innerText());

  await page.mouse.click(...pixel(0, 0));
  await page.mouse.click(...pixel(0, -10));
  await expect(cell(ruler, "Height difference")).toHaveText("only between lanes");
  await viewer.press("Escape");
  await expect(ruler).toBeHidden();
});

test("a position is copied in each frame, where there is no clipboard API too", async ({ page, viewer }) => {
  await page.addInitScript("delete Navigator.prototype.clipboard");
  await viewer.visit("?map=/maps/hill.xodr");
  await viewer.search("road 508 lane 1 s 20");
  // Lane 1 runs west, which is -x in the first of Unity's conventions and -z in the second.
  const expected = {
    "x, y, z": "20.000, 2.000, 2.000",
    "Lat, lon": "48.00001799, 11.00026801",
    "Unity (x, z, y)": "20.000, 2.000, 2.000, yaw 270.00",
    "Unity, ROS (-y, z, x)": "-2.000, 2.000, 20.000, yaw 180.00",
  };
  for (const [name, text] of Object.entries(expected)) {
    await viewer.inspector.getByRole("button", { name, exact: true }).click();
    await viewer.searchBox.clear();
    await viewer.searchBox.press("ControlOrMeta+v");
    await expect(viewer.searchBox).toHaveValue(text);
  }
});

test("labels come with zoom, and none covers another", async ({ page, viewer }) => {
  await viewer.visit();
  await viewer.press("l");
  const labels = page.locator(".label");
  await expect(labels.getByText("J 100")).toBeVisible();
  await expect(labels.getByText("/")).toHaveCount(0);
  expect(await overlaps(labels)).toEqual([]);
  await viewer.search("junction 100");
  await expect(labels.getByText("/").first()).toBeVisible();
  await viewer.picture();
  expect(await labels.count()).toBeGreaterThan(8);
  expect(await overlaps(labels)).toEqual([]);
  expect(await labels.evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth))).toEqual([]);
  await (await viewer.openTab("Layers")).getByRole("group", { name: "Labels of" }).getByText("Lanes").click();
  await expect(labels.getByText("/")).toHaveCount(0);
});

test("a picture is saved with its labels and without the controls @both", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
  await viewer.press("l");
  const label = page.locator(".label").getByText("J 7");
  await expect(label).toBeVisible();
  const shown = await viewer.picture();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save a picture" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("hill.png");
  const saved = Picture.read(await readFile(await download.path()));
  expect([saved.image.width, saved.image.height]).toEqual([1000, 600]);
  expect(saved.find(asphalt).length / shown.find(asphalt).length).toBeCloseTo(1, 1);
  const { x, y, width, height } = await boxOf(label);
  const inLabel = saved
    .find(junctionLabel)
    .filter((at) => Math.hypot(at.x - x - width / 2, at.y - y - height / 2) < width);
  expect(inLabel.length / (width * height)).toBeGreaterThan(0.6);
  expect(inLabel.length / (width * height)).toBeLessThan(0.95);
  // Its scale bar is all that it has more.
  expect(saved.differences(shown)).toBeLessThan(2500);
});
