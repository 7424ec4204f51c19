import { expect, type Page } from "@playwright/test";
import { seriousFaults } from "./support/access.ts";
import { boxOf, overlaps, test, type Viewer } from "./support/viewer.ts";

const palette = (page: Page) => page.getByRole("dialog", { name: "Command palette" });

async function command({ page }: Viewer, words: string) {
  await page.keyboard.press("Control+k");
  await palette(page).getByRole("combobox").fill(words);
  await page.keyboard.press("Enter");
  await expect(palette(page)).toHaveCount(0);
}

test("menus and the palette lead to every action, and to the manual", async ({ page, viewer }) => {
  await viewer.open("ring.xodr");
  const menus = page.getByRole("group", { name: "Menus" });

  await test.step("a menu works by keys alone", async () => {
    await expect(menus.getByRole("button")).toHaveText(["Inspect", "Review", "Replay", "Edit", "Share", "Help"]);
    await menus.getByRole("button", { name: "Inspect" }).press("ArrowDown");
    await expect(page.getByRole("menuitemcheckbox", { name: "Measure" })).toBeFocused();
    expect(await seriousFaults(page)).toEqual([]);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await expect(viewer.source).toBeVisible();
    await expect(page.getByRole("menu")).toHaveCount(0);
    await menus.getByRole("button", { name: "Inspect" }).click();
    await expect(page.getByRole("menuitemcheckbox", { checked: true })).toHaveAccessibleName("Source");
    await page.keyboard.press("Escape");
    await expect(menus.getByRole("button", { name: "Inspect" })).toBeFocused();
  });

  await test.step("one menu closes another, and a click on the map closes it", async () => {
    for (const name of ["Share", "Help"]) await menus.getByRole("button", { name }).click();
    await expect(page.getByRole("menu")).toHaveAccessibleName("Help");
    await viewer.canvas.click({ position: { x: 400, y: 200 } });
    await expect(page.getByRole("menu")).toHaveCount(0);
  });

  await test.step("the palette finds an action by its words, also from a field", async () => {
    await viewer.searchBox.focus();
    await command(viewer, "width colour");
    await expect(page.getByRole("region", { name: "Legend" })).toContainText("Width");
    await expect(viewer.canvas).toBeFocused();
    await command(viewer, "gltf");
    await expect(page.getByRole("dialog", { name: "Export" })).toBeVisible();
    await page.keyboard.press("Escape");
    await viewer.choose("Help", "Command palette");
    expect(await seriousFaults(page)).toEqual([]);
    await page.keyboard.press("Escape");
  });

  await test.step("other words are looked up in the manual, and stay text", async () => {
    const [manual] = await Promise.all([page.context().waitForEvent("page"), command(viewer, "baseline <b>")]);
    const results = manual.getByRole("region", { name: "Results" });
    await expect(results.getByRole("status")).toHaveText("Results for “baseline <b>”");
    await manual.getByRole("searchbox").fill("baselines");
    await results.getByRole("link", { name: "Review: Baselines" }).click();
    await expect(manual.getByRole("heading", { name: "Baselines" })).toBeInViewport();
    expect(await seriousFaults(manual)).toEqual([]);
    await manual.getByRole("navigation").getByRole("link", { name: "Driving" }).click();
    await expect(manual.getByRole("article").getByRole("img")).not.toHaveJSProperty("naturalWidth", 0);
    await manual.close();
  });

  await test.step("one click turns the car off, for other maps and visits too", async () => {
    await viewer.car.getByRole("button", { name: "Turn the car off" }).click();
    await expect(viewer.car).toHaveCount(0);
    await viewer.visit("?map=/maps/hill.xodr");
    const drive = await viewer.openTab("Drive");
    await expect(drive).toContainText("The car is off.");
    await viewer.choose("Replay", "Simulated car");
    await expect(viewer.car).toBeVisible();
    await viewer.visit("?map=/maps/ring.xodr");
    await expect(viewer.car).toBeVisible();
  });
});

test("the first visit's examples open in one click, in any order", async ({ page, viewer }) => {
  await viewer.visit();

  await test.step("a broken link is shown, and is mended as its guide says", async () => {
    await page.getByRole("button", { name: "A broken link" }).click();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("12/0/-1");
    await expect(viewer.findings).toContainText("1 error");
    await viewer.choose("Edit");
    await viewer.inspector.getByLabel("Connect its end to").fill("13/0/-1");
    await page.keyboard.press("Enter");
    await expect(viewer.findings).toContainText("0 errors");
    await page.keyboard.press("Control+z");
    await expect(viewer.findings).toContainText("1 error");
    await viewer.choose("Edit");
  });

  await test.step("two versions are compared", async () => {
    await viewer.choose("Help", "Example: two versions");
    await expect(page.getByRole("region", { name: "Changes" })).toContainText("7/1/-2");
  });

  await test.step("a recorded drive leaves its lane", async () => {
    await viewer.choose("Help", "Example: a recorded drive");
    await page.getByRole("button", { name: /leaves lane/ }).click();
    await expect(page.getByRole("region", { name: "Track", exact: true }).getByRole("heading")).toHaveText("Track 0");
  });
});

test("no panel covers another or the selection, on any screen", async ({ page, viewer }) => {
  const panels = page.locator("road-lens .chrome .panel:visible, #invitation:visible, section.source");
  for (const [width, height] of [
    [1280, 800],
    [844, 390],
    [667, 375],
    [320, 568],
  ] as const) {
    await test.step(`${String(width)} by ${String(height)}`, async () => {
      await page.setViewportSize({ width, height });
      await viewer.open("hill.xodr");
      await viewer.select("508/0/-1");
      // Each key opens or closes a panel: the plots, Layers and the source.
      for (const keys of [[], ["p"], ["2"], ["p"], ["s"]]) {
        await viewer.press(...keys);
        await expect(viewer.canvas).toHaveAttribute("aria-busy", "false");
        await expect.poll(() => overlaps(panels.or(page.locator(".dot.of-selection")))).toEqual([]);
        await expect(page.locator(".dot.of-selection")).toBeInViewport();
        for (const panel of await panels.all()) {
          const box = await boxOf(panel);
          expect([box.x >= 0, box.x + box.width <= width, box.y + box.height <= height + 0.5]).toEqual([
            true,
            true,
            true,
          ]);
        }
      }
      await viewer.press("s");
    });
  }
});
