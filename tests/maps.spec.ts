import { expect } from "@playwright/test";
import { fixture, test } from "./support/viewer.ts";

test("maps stay open as they were left, and can be closed", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
  await viewer.flyAbove("road 508 lane -1 s 20");
  const before = await viewer.picture();
  await viewer.openFromAbove("ring.xodr");
  await expect(viewer.inspector).toBeHidden();
  await viewer.select("2/0/-1");

  await page.evaluate("document.querySelector('road-lens').addEventListener('progress', () => { throw 'read again' })");
  const maps = page.getByRole("list", { name: "Open maps" });
  await page.getByRole("button", { name: "Switch from ring.xodr" }).click();
  await maps.getByRole("button", { name: "hill.xodr", exact: true }).click();
  await expect(page).toHaveTitle("hill.xodr · Roadlens");
  await expect(viewer.value("s")).toHaveText("20.000 m");
  expect((await viewer.picture()).differences(before)).toBe(0);
  await viewer.press("]");
  await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");

  await page.getByRole("button", { name: "Switch from ring.xodr" }).click();
  await maps.getByRole("button", { name: "Close ring.xodr" }).click();
  await expect(page).toHaveTitle("hill.xodr · Roadlens");
  await expect(page.getByRole("button", { name: "Switch from" })).toHaveCount(0);
});

test("each map shows its own source", async ({ viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
  await viewer.press("s");
  await viewer.openFromAbove("fork.osm");
  for (const [key, root] of [
    ["s", "<osm>"],
    ["]", "<OpenDRIVE>"],
    ["]", "<osm>"],
  ] as const) {
    await viewer.press(key);
    await expect(viewer.source.getByRole("textbox")).toContainText([root]);
    await expect(viewer.source.getByRole("textbox")).toHaveCount(1);
  }
});

test("a seventh map closes the one longest unseen, and `load` keeps none", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  for (const name of "abcdef") {
    await viewer.drop({ [`${name}.xodr`]: fixture("ring.xodr") });
    await expect(page).toHaveTitle(`${name}.xodr · Roadlens`);
  }
  await expect(page.getByText("Closed ring.xodr. Up to 6 maps stay open")).toBeVisible();
  await page
    .locator("road-lens")
    .evaluate((element: HTMLElementTagNameMap["road-lens"]) => element.load("/maps/hill.xodr"));
  await page.getByRole("button", { name: "Switch from" }).click();
  await expect(page.getByRole("list", { name: "Open maps" }).getByRole("listitem")).toHaveText(
    ["a", "b", "c", "d", "e", "hill"].map((name) => `${name}.xodr`),
  );
  // One for each map, and one in reserve.
  await expect.poll(() => page.workers().length).toBe(7);
});

test("a map whose worker died in the background comes back when it is shown", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
  await viewer.select("7/0/-1");
  const [worker] = page.workers();
  await viewer.openFromAbove("ring.xodr");
  await Promise.allSettled([worker?.evaluate("close()")]);
  await viewer.press("[");
  await expect(page.getByText("The map was opened again")).toBeVisible();
  await expect(viewer.inspector.getByRole("heading")).toHaveText("7/0/-1");
});
