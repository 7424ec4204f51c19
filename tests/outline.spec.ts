import { expect } from "@playwright/test";
import { cell, fixture, test } from "./support/viewer.ts";

test("the outline is walked by keyboard, and follows the selection", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
  const tree = (await viewer.openTab("Elements")).getByRole("tree");
  const rows = tree.getByRole("treeitem");
  await expect(rows).toContainText([/Roads\s+2/, /road:508\s+Hill Road/, "road:7", /Junctions\s+1/, /Signals\s+1/]);
  await page.keyboard.press("Tab");
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(rows.nth(2)).toContainText(/508\/0\/-1\s+driving/);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(viewer.inspector.getByRole("heading")).toHaveText("508/0/-1");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(rows.nth(2)).toContainText("road:7");

  await viewer.search("signal 33");
  await expect(tree.getByRole("treeitem", { selected: true })).toContainText("signal:33");
});

test("an outline of 100,000 rows keeps few of them in the page", async ({ page, viewer }) => {
  const junctions = Array.from({ length: 100_000 }, (_, id) => `<junction id="j${String(id)}"/>`).join("");
  const buffer = Buffer.from(fixture("ring.xodr").replace("</OpenDRIVE>", `${junctions}</OpenDRIVE>`));
  await viewer.visit("?map=/maps/ring.xodr");
  await page.locator("input[type=file]").setInputFiles({ name: "many.xodr", mimeType: "text/xml", buffer });
  await expect(page).toHaveTitle("many.xodr · Roadlens");
  const tree = (await viewer.openTab("Elements")).getByRole("tree");
  await tree.getByRole("treeitem", { name: "Junctions 100,000" }).click();
  await expect(tree.getByText("junction:j5", { exact: true })).toBeInViewport();
  await page.mouse.wheel(0, 26 * 50_000);
  await expect(tree.getByText("junction:j50000")).toBeInViewport();
  await tree.press("End");
  await expect(tree.getByText("junction:j99999")).toBeInViewport();
  expect(await tree.getByRole("treeitem").count()).toBeLessThan(150);
});

test("the summary has the header, the georeference, counts and lengths", async ({ viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
  const summary = await viewer.openTab("Map");
  await expect(summary).toContainText("OpenDRIVE 1.8");
  await expect(summary).toContainText("+proj=tmerc +lat_0=48 +lon_0=11");
  await expect(cell(summary, "vendor")).toHaveText("Acme & Sons");
  await expect(cell(summary, "roads")).toHaveText("2");
  // Two lanes of 100 m, the 1 m that one centre jumps aside, and 1.5 rad at a radius of 23 m.
  await expect(cell(summary, "All lanes")).toHaveText("0.235 km");
});
