import { expect } from "@playwright/test";
import { visitPage } from "./support/hosts.ts";
import { fixture, test } from "./support/viewer.ts";

test("a broken file is refused with its line, and the map stays", async ({ page, viewer }) => {
  await viewer.visitEmpty();
  await viewer.openFromAbove("ring.xodr");
  const before = await viewer.picture();
  await viewer.drop({ "broken.xodr": "<OpenDRIVE>\n<road>\n</lanes>" });
  await expect(page.getByRole("alert")).toContainText("broken.xodr cannot be shown: line 3");
  expect((await viewer.picture()).differences(before)).toBe(0);
  await expect(page).toHaveTitle("ring.xodr · Roadlens");
});

test("a map that the graphics device cannot hold is refused, and the map stays", async ({ page, viewer }) => {
  await page.addInitScript(`Object.defineProperty(GPUSupportedLimits.prototype, "maxBufferSize", { get: () => 1e5 })`);
  await viewer.visit("?map=/maps/ring.xodr");
  await expect(page).toHaveTitle("ring.xodr · Roadlens");
  await page.locator("input[type=file]").setInputFiles("static/sample-town.xodr");
  await expect(page.getByRole("alert")).toContainText("part of the map is too large for this graphics device");
  await expect(page).toHaveTitle("ring.xodr · Roadlens");
});

test("text that is dropped on the search box is not taken for a map", async ({ viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  await viewer.dragTo(viewer.searchBox, { text: "1/0/-1" });
  await expect(viewer.searchBox).toHaveValue("1/0/-1");
});

test("ids and names that are HTML are shown as text", async ({ page, viewer }) => {
  const markup = "<img src=x onerror=alert(1)><i>";
  const escaped = markup.replaceAll("<", "&lt;");
  await viewer.visitEmpty();
  await viewer.openFromAbove(
    "<i>.xodr",
    fixture("ring.xodr").replace(/Ring|East|yellow|(?<=road id="|elementId=")1/g, escaped),
  );
  await viewer.select(`${markup}/0/-1`);
  await expect(viewer.inspector.getByRole("heading")).toHaveText(`${markup}/0/-1`);
  await expect(viewer.value("Road")).toHaveText(`${markup} · ${markup}`);
  await viewer.openTab("Findings");
  await viewer.findings.getByRole("button", { name: "Unknown value" }).click();
  await viewer.findings
    .getByRole("button", { name: `color="${markup}"` })
    .first()
    .click();
  await expect(viewer.source).toContainText(`color="${escaped}"`);
  await expect(page.locator("i, img[src=x]")).toHaveCount(0);
});

test("?map= opens an address, or says why not", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  await expect(page).toHaveTitle("ring.xodr · Roadlens");
  await page.goto(`${viewer.address}?map=/maps/none.xodr`);
  await expect(page.getByRole("alert")).toContainText("404");
});

test("the element reports what it does, and a newer load cancels an older", async ({ page, viewer }) => {
  await visitPage(page, `${viewer.address}host.html`, '<script type="module" src="roadlens.js"></script>');
  const seen = await page.evaluate(async () => {
    const element = document.body.appendChild(document.createElement("road-lens"));
    const events: [string, unknown][] = [];
    for (const name of ["progress", "load", "error", "select"]) {
      element.addEventListener(name, (event) => events.push([name, (event as CustomEvent).detail]));
    }
    const older = element.load("sample-town.xodr").catch((error: unknown) => (error as Error).name);
    const info = await element.load("/maps/ring.xodr");
    await element.select("2/0/-1");
    return { older: await older, info, events, missing: await element.select("3/0/-1").catch(String) };
  });
  expect(seen.older).toBe("AbortError");
  expect(seen.info).toMatchObject({ format: "opendrive", name: "Ring", counts: { roads: 2, junctions: 0 } });
  expect(seen.events.slice(-3)).toEqual([
    ["progress", { fraction: 1 }],
    ["load", seen.info],
    ["select", { id: "2/0/-1" }],
  ]);
  expect(seen.missing).toContain('no lane "3/0/-1"');
});
