import { expect, type Page } from "@playwright/test";
import axe from "axe-core";
import { highlight } from "./support/picture.ts";
import { boxOf, cell, fixture, overlaps, test } from "./support/viewer.ts";

const KEY = "roadlens.settings";

const panels = (page: Page) => page.locator(".panel:not(.popup), .scale").filter({ visible: true });

async function seriousFaults(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html, failureSummary]));
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no serious fault in any panel, ${colorScheme}`, async ({ page, viewer }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1100, height: 800 });
    await viewer.visit("?map=/maps/hill.xodr");
    await page
      .locator("road-lens")
      .evaluate((element: HTMLElementTagNameMap["road-lens"]) => element.route("508/0/-1", "7/0/-1"));
    await viewer.select("508/0/-1");
    await viewer.press("p", "l", "a");
    await expect(viewer.plots.getByRole("img")).toBeVisible();
    for (const [tab, text] of Object.entries({
      Elements: "road:7",
      Layers: "Theme",
      Findings: "error",
      Map: "All lanes",
    })) {
      await expect(await viewer.openTab(tab)).toContainText(text);
      expect(await seriousFaults(page)).toEqual([]);
    }
    await viewer.press("p", "s", "m", "Enter");
    await viewer.searchBox.fill("7");
    await expect(page.getByRole("list", { name: "Matches" })).toBeVisible();
    await expect(viewer.source.locator("mark").first()).toBeVisible();
    expect(await seriousFaults(page)).toEqual([]);
    for (const key of ["?", "k"]) {
      await viewer.press(key);
      await expect(page.getByRole("dialog")).toBeVisible();
      expect(await seriousFaults(page)).toEqual([]);
      await page.keyboard.press("Escape");
    }
    await viewer.press("m", "e");
    await viewer.select("508/0/-1");
    for (const name of ["Edit its XML", "ROS 2"]) await page.getByRole("button", { name }).click();
    await expect(page.getByRole("region", { name: "ROS 2" })).toBeVisible();
    expect(await seriousFaults(page)).toEqual([]);
    await page.getByRole("button", { name: "Export" }).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    expect(await seriousFaults(page)).toEqual([]);
  });
}

test("panels never overlap, and a fit keeps clear of them", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
  await viewer.press("t", "p", "a");
  await (await viewer.openTab("Elements")).getByText("road:508").click();
  await expect(viewer.plots.getByRole("img")).toBeVisible();
  await viewer.press("a");
  const road = (await viewer.picture()).find(highlight);
  const [side, inspector, plots] = [
    await boxOf(page.getByRole("tabpanel")),
    await boxOf(viewer.inspector),
    await boxOf(viewer.plots),
  ];
  expect(road.length).toBeGreaterThan(1000);
  expect(road.filter(({ x, y }) => x < side.x + side.width || x > inspector.x || y > plots.y)).toEqual([]);

  await viewer.press("a");
  for (const [width, height] of [
    [1000, 600],
    [730, 420],
    [400, 700],
  ] as const) {
    await page.setViewportSize({ width, height });
    // On a phone, the side panel takes the place of the plots.
    if (width === 400) await viewer.press("1");
    await expect(viewer.plots).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("navigation", { name: "Camera" })).toBeInViewport({ ratio: 1 });
    expect(await overlaps(panels(page))).toEqual([]);
  }
});

test("on a phone the tools are behind one button", async ({ page, viewer }) => {
  await page.setViewportSize({ width: 400, height: 700 });
  await viewer.visit("?map=/maps/hill.xodr");
  await expect(viewer.searchBox).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("tab")).toHaveCount(0);
  await page.getByRole("button", { name: "Panels and tools" }).click();
  await expect(await viewer.openTab("Map")).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("button", { name: "Measure" })).toBeInViewport({ ratio: 1 });
  expect(await overlaps(panels(page))).toEqual([]);
});

test("the help sheet names keys that work", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  await viewer.press("?");
  const key = await cell(page.getByRole("dialog", { name: "Shortcuts" }), "Measure").innerText();
  await page.keyboard.press("Escape");
  await expect(viewer.canvas).toBeFocused();
  await page.keyboard.press(key);
  await page.getByRole("button", { name: "Close the ruler" }).click();
  // The map has taken the focus from the button that went.
  await page.keyboard.press("1");
  await expect(page.getByRole("tree")).toBeVisible();
});

test("settings outlast a reload, and bad storage costs nothing", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  const layers = await viewer.openTab("Layers");
  await layers.getByLabel("Theme").selectOption("Dark");
  await viewer.press("l");
  await page.reload();
  await expect(page.locator(".label").getByText("1 East")).toBeVisible();
  await expect(layers.getByLabel("Theme")).toHaveValue("dark");
  expect((await viewer.picture()).image.data[1]).toBeLessThan(60);

  const odd = { tab: "layers", theme: "pink", labels: 7, channels: [null] };
  for (const stored of ["{", "null", { version: 2, settings: { theme: "dark" } }, { version: 1, settings: odd }]) {
    const text = typeof stored === "string" ? stored : JSON.stringify(stored);
    await page.evaluate(`localStorage.setItem("${KEY}", ${JSON.stringify(text)})`);
    await viewer.visit("?map=/maps/ring.xodr");
    await expect(page.locator(".frame")).toContainClass("system");
  }
  await expect(layers).toBeVisible();

  await page.addInitScript(`Object.defineProperty(window, "localStorage", { get() { throw new Error("refused"); } })`);
  await viewer.visit("?map=/maps/ring.xodr");
  await expect(await viewer.openTab("Map")).toContainText("All lanes");
});

test("a link's settings do not become the reader's own", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr#theme=dark");
  await expect(page.locator(".frame")).toContainClass("dark");
  await viewer.openTab("Layers");
  await viewer.visit("?map=/maps/fork.osm");
  await expect(page.getByRole("tabpanel", { name: "Layers" }).getByLabel("Theme")).toHaveValue("system");
});

test("an embedded element is folded, keeps one map, and leaves its host's storage alone", async ({ page, viewer }) => {
  const body = '<script type="module" src="roadlens.js"></script><road-lens src="/maps/ring.xodr"></road-lens>';
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.addInitScript(`for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { window.touched = name; } })`);
  await viewer.visit("host.html");
  await expect(page.getByRole("tab")).toHaveCount(0);
  await page.getByRole("button", { name: "Panels and tools" }).click();
  const summary = await viewer.openTab("Map");
  await page.evaluate("document.querySelector('road-lens').src = '/maps/hill.xodr'");
  await expect(summary.getByRole("heading")).toHaveText("Hill");
  await viewer.press("[");
  await expect(summary.getByRole("heading")).toHaveText("Hill");
  expect(await page.evaluate("window.touched")).toBeUndefined();
});

test("every panel copes with a map that holds nothing", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  await viewer.press("p", "l", "b", "b");
  await viewer.drop({ "empty.xodr": fixture("empty.xodr") });
  await expect(page.getByText("This map has no lanes to draw.")).toBeVisible();
  await expect(viewer.plots).toContainText("Select a lane or a road");
  await expect(await viewer.openTab("Elements")).toHaveText("The map holds nothing.");
  await expect(cell(await viewer.openTab("Map"), "All lanes")).toHaveText("0.000 km");
  await viewer.search("1 2");
  await expect(page.getByRole("alert")).toHaveText("The map has no lanes.");
});
