// What the first release stored opens whole. The fixtures were taken from a running build of commit aaec058.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { fixture, test, type Viewer } from "./support/viewer.ts";

interface Stored {
  localStorage: Record<string, string>;
  "recent-maps": Record<string, { files: (FilePropertyBag & { name: string })[] }>;
}

const stored = (name: string) => readFileSync(`tests/stored/${name}`, "utf8");

async function expectTheSharedView({ page, inspector }: Viewer) {
  await expect(page).toHaveTitle("fork.osm · Roadlens");
  await expect(inspector.getByRole("heading")).toHaveText("103");
  await expect(page.getByRole("region", { name: "Route" })).toContainText("80.0 m over 2 lanes");
  await expect(page.getByRole("region", { name: "Legend" })).toContainText("Lane type");
}

/** Fills the browser's stores before the app has ever run. The fixture names the copied files of a recent map. */
async function fillStores({ page, address }: Viewer) {
  await page.goto(`${address}icon.svg`);
  const fill = async ([stores, ring]: readonly [Stored, string]) => {
    for (const [key, value] of Object.entries(stores.localStorage)) localStorage.setItem(key, value);
    const opening = indexedDB.open("roadlens");
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("recent-maps");
      for (const [key, recent] of Object.entries(stores["recent-maps"]))
        store.put({ ...recent, files: recent.files.map((file) => new File([ring], file.name, file)) }, key);
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
  };
  await page.evaluate(fill, [JSON.parse(stored("format-1-storage.json")) as Stored, fixture("ring.xodr")] as const);
}

test("what the first release stored opens whole", async ({ newViewer }) => {
  await test.step("a link", async () => {
    const viewer = await newViewer();
    await viewer.visit(stored("format-1.txt").trim());
    await expectTheSharedView(viewer);
    await expect(viewer.page.getByRole("button", { name: "Top view" })).toHaveAttribute("aria-pressed", "true");
  });

  const viewer = await newViewer();
  const { page } = viewer;

  await test.step("the settings", async () => {
    await fillStores(viewer);
    await viewer.visit("?map=/maps/street.xodr");
    await expect(page.locator(".frame")).toContainClass("dark");
    await expect(page.getByRole("tabpanel", { name: "Elements" })).toBeVisible();
    await viewer.select("1/0/-1");
    await expect(viewer.plots.locator(".channels [aria-pressed=true]")).toHaveText(["Width", "Slope"]);
    const layers = await viewer.openTab("Layers");
    await expect(layers.locator("label:has(input:checked)")).toHaveText([
      "Lanes",
      "Junctions",
      "Markings",
      "Reference lines",
      "Labels",
    ]);
    await expect(layers.getByRole("group", { name: "Labels of" }).getByRole("button", { pressed: true })).toHaveText([
      "Roads",
    ]);
    await expect(layers.getByLabel("Colour by")).toHaveValue("width");
    await expect(layers.getByLabel("Mesh detail")).toHaveValue("finest");
    await viewer.carArrived();
    await viewer.press("k");
    await expect(page.getByLabel("Viewer URL")).toHaveValue("https://example.org/roadlens/");
    await page.keyboard.press("Escape");
  });

  await test.step("the recent maps", async () => {
    for (const [name, lane] of [
      ["ring.xodr", "1/0/-1"],
      ["hill.xodr", "508/0/-1"],
    ] as const) {
      await page.getByRole("button", { name: "Recent maps" }).click();
      await page.getByRole("navigation", { name: "Recent maps" }).getByRole("button", { name }).click();
      await expect(page).toHaveTitle(`${name} · Roadlens`);
      await viewer.select(lane);
      await expect(viewer.inspector.getByRole("heading")).toHaveText(lane);
    }
  });

  await test.step("a saved page", async () => {
    const buffer = Buffer.from(stored("format-1.html"));
    await page.locator("input[type=file]").first().setInputFiles({ name: "Saved.HTML", mimeType: "", buffer });
    await expectTheSharedView(viewer);
  });
});
