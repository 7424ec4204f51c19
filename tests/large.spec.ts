// These journeys open maps that are read in pieces, or baked.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { folder, serve } from "../scripts/lib/server.ts";
import { city } from "./support/city.ts";
import { saved } from "./support/driving.ts";
import { edited, editLane } from "./support/editing.ts";
import { drawn, embed, holdMessages, requests, type RoadLens, SCRIPT, set, visitPage } from "./support/hosts.ts";
import { asphalt, Picture } from "./support/picture.ts";
import { about, Sight } from "./support/sight.ts";
import { COMMAND, middleOf, test, type Viewer } from "./support/viewer.ts";

const SPACING = 500;

/** Notes the names of the element's events from now on, but for its progress. */
async function watchEvents(page: Page) {
  await page.evaluate(`window.events = [];
    for (const name of ["preview", "load", "error"])
      document.querySelector("road-lens").addEventListener(name, () => events.push(name));`);
  return () => page.evaluate<string[]>("events");
}

const shownAsphalt = async ({ page }: Viewer) =>
  Picture.read(await page.screenshot({ clip: { x: 0, y: 110, width: 1000, height: 340 } })).find(asphalt).length;

/** Market Street South in the town of a number, where two lanes of 3.5 m lie between cycle lanes. */
async function expectStreet(viewer: Viewer, town: number, side: number) {
  const [x, y] = [(town % side) * SPACING - 20, Math.floor(town / side) * SPACING - 70];
  const sight = await Sight.of(viewer, [x, y], { zoom: 2 });
  const edges = sight.edges(asphalt, [[x - 4, x + 4], y]);
  expect([edges[0], edges.at(-1)]).toEqual(about([x - 3.5, x + 3.5], 0.15));
  await sight.expectName([x + 2, y], `${String(town)}-3/2/-1`);
}

test("roads are on screen while a large map is read, by any number of workers", async ({
  page,
  viewer,
  newViewer,
  newPage,
}, info) => {
  const [{ side, text }, path] = [city(12e6, SPACING), info.outputPath("city.xodr")];
  writeFileSync(path, text);
  const choose = ({ page }: Viewer) => page.locator("input[type=file]").setInputFiles(path);

  await test.step("the first roads stand in place of the open map, which comes back if the load is cancelled", async () => {
    await viewer.open("ring.xodr", { options: "car=none" });
    await viewer.select("1/0/-1");
    const [before, events] = [await viewer.picture(), await watchEvents(page)];
    const release = await holdMessages(page, "readPiece");
    await page.evaluate(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 })`);
    await choose(viewer);
    await expect.poll(events).toEqual(["preview"]);
    await expect(viewer.inspector).toBeHidden();
    await page.getByRole("button", { name: "Cancel" }).click();
    await release();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
    expect((await viewer.picture()).differences(before)).toBe(0);
    expect(await events()).toEqual(["preview"]);
  });

  await test.step("the camera is free meanwhile, and the whole map keeps it", async () => {
    const [events, release] = [await watchEvents(page), await holdMessages(page, "readPiece")];
    await choose(viewer);
    await expect.poll(events).toContain("preview");
    await expect.poll(() => shownAsphalt(viewer)).toBeGreaterThan(20);
    await page.mouse.move(500, 300);
    await page.mouse.wheel(0, -100);
    await page.getByRole("application").press("t");
    expect(await events()).not.toContain("load");
    await release();
    await expect(page).toHaveTitle("city.xodr · Roadlens");
    await expect(page).toHaveURL(/view=-?\d/);
    await expect(page.getByRole("button", { name: "Top view" })).toHaveAttribute("aria-pressed", "true");
    await expectStreet(viewer, 9, side);
    await viewer.leave();
  });

  await test.step("one worker and three give the map and the findings that the command gives", async () => {
    const checked = String(spawnSync(COMMAND, ["check", path], { maxBuffer: 1e8 }).stdout);
    const totals =
      checked
        .trim()
        .split("\n")
        .at(-1)
        ?.match(/\d+ \w+/g) ?? [];
    expect(parseInt(totals.join())).toBeGreaterThan(0);
    const facts = JSON.parse(String(execFileSync(COMMAND, ["info", "--json", path]))) as unknown;
    for (const cores of [1, 3]) {
      const viewer = await newViewer();
      const { page } = viewer;
      await page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: ${String(cores)} })`);
      await embed(viewer, '<road-lens controls="full" car="none"></road-lens><input id="map" type="file">');
      await page.locator("#map").setInputFiles(path);
      const [asked, events] = [requests(page), await watchEvents(page)];
      expect(await page.evaluate(`document.querySelector("road-lens").load(map.files[0])`)).toEqual(facts);
      expect(await events()).toEqual(["preview", "load"]);
      expect(asked.filter((address) => address.includes("/engine-worker-"))).toHaveLength(cores);
      const chips = (await viewer.openTab("Findings")).locator(".filters .chip");
      const shown = async () =>
        (await chips.allInnerTexts()).map((text) => /\d+ \w+/.exec(text.replaceAll(",", ""))?.[0]);
      await expect.poll(shown).toEqual(totals);
      await page.close();
    }
  });

  await test.step("roads are shown while the file is still being downloaded", async () => {
    const bytes = Buffer.from(text);
    let rest = bytes;
    let response: ServerResponse | undefined;
    const { address, server } = await serve({ "/lens/": folder("dist"), "/slow/": (_, own) => (response = own) });
    const page = await newPage();
    await visitPage(page, `${address}/lens/host.html`, `${SCRIPT}<road-lens car="none"></road-lens>`);
    const events = await watchEvents(page);
    await set(page, "src", "/slow/city.xodr");
    const sendMore = () => {
      if (response && rest.length > bytes.length / 2)
        [, rest] = [response.write(rest.subarray(0, 600_000)), rest.subarray(600_000)];
      return events();
    };
    await expect.poll(sendMore, { intervals: [400] }).toEqual(["preview"]);
    response?.end(rest);
    await expect.poll(events).toEqual(["preview", "load"]);
    await page.close();
    server.close();
  });

  await test.step("a fault late in the file ends the preview, and is told with its line", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const at = text.lastIndexOf("</lanes>");
    await page.route("**/city.xodr", (route) =>
      route.fulfill({ body: `${text.slice(0, at)}</lane>${text.slice(at + 8)}` }),
    );
    await embed(viewer, "<road-lens></road-lens>");
    const events = await watchEvents(page);
    await set(page, "src", "city.xodr");
    await expect(page.getByRole("alert")).toContainText(`line ${String(text.slice(0, at).split("\n").length)},`);
    expect(await events()).toEqual(["preview", "error"]);
    await expect.poll(() => shownAsphalt(viewer)).toBe(0);
  });
});

test("an edit of a large map keeps its worker, its car and the tiles that it does not touch", async ({
  page,
  viewer,
}) => {
  const { side, text } = city(9e6, SPACING);
  await page.route("**/city.xodr", (route) => route.fulfill({ body: text }));
  await viewer.visit("?map=city.xodr#car=paused");
  await expect(viewer.car).toBeVisible();
  await expectStreet(viewer, 9, side);
  await page.getByRole("button", { name: "Open map" }).hover();
  const fields = await editLane(viewer, "9-3/2/1");
  const [before, asked, release] = [await viewer.picture(), requests(page), await holdMessages(page, "tile")];
  await fields.getByLabel("Speed limit").fill("17");
  await edited(viewer, () => page.keyboard.press("Enter"));
  await expect(viewer.value("Speed limit")).toHaveText(/^17 km\/h/);
  await expect(viewer.car).toBeVisible();
  expect((await viewer.picture()).differences(before)).toBe(0);
  await release();
  await edited(viewer, () => fields.getByLabel("Lane type").selectOption("biking"));
  expect((await viewer.picture()).differences(before)).toBeGreaterThan(100);
  await edited(viewer, () => viewer.press("Control+z"));
  await expect(viewer.car).toBeVisible();
  expect((await viewer.picture()).differences(before)).toBe(0);
  expect(asked.filter((address) => address.includes("/engine-worker-"))).toEqual([]);
});

test("a slow device drops pixels while the camera moves, and has them all at rest", async ({ page, viewer }) => {
  // Every picture takes at least 60 ms, whatever this machine can do.
  await page.addInitScript(`window.widths = [];
    const transfer = OffscreenCanvas.prototype.transferToImageBitmap;
    OffscreenCanvas.prototype.transferToImageBitmap = function () {
      for (const until = performance.now() + 60; performance.now() < until; );
      widths.push(this.width);
      return transfer.call(this);
    };`);
  await viewer.open("ring.xodr", { options: "car=none" });
  const { x, y } = await middleOf(viewer.canvas);
  await page.mouse.move(x, y);
  await page.mouse.down();
  let step = 0;
  const move = async () => {
    await page.mouse.move(x + 20 + (++step % 20), y, { steps: 4 });
    return page.evaluate<number>("Math.min(...widths)");
  };
  await expect.poll(move, { intervals: [0] }).toBeLessThanOrEqual(700);
  await page.mouse.up();
  await viewer.picture();
  expect(await page.evaluate("widths.at(-1)")).toBe(1000);
});

test("a baked map is fetched as far as it is looked at", async ({ page, viewer, newViewer }, info) => {
  const { side, text } = city(14e6, SPACING);
  writeFileSync(info.outputPath("city.xodr"), text);
  execFileSync(COMMAND, ["bake", info.outputPath("city.xodr"), "-o", info.outputPath("city")]);
  const pathOf = (address: string) => info.outputPath("city", address.replace(/.*\/city\//, ""));
  const host = (page: Page) =>
    page.context().route("**/city/**", (route) => route.fulfill({ path: pathOf(route.request().url()) }));
  const count = (addresses: string[], part: RegExp) => addresses.filter((address) => part.test(address)).length;

  await test.step("its first picture costs 300 kB of code, and no worker", async () => {
    const viewer = await newViewer();
    const asked = requests(viewer.page);
    await host(viewer.page);
    await embed(viewer, '<road-lens src="city/roadlens.json" car="none"></road-lens>');
    await drawn(viewer.page);
    expect((await viewer.picture()).find(asphalt).length).toBeGreaterThan(300);
    const code = asked
      .filter((address) => !/\/city\/|\.html$/.test(address))
      .map((address) => `dist/${basename(address)}`);
    expect(code.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0)).toBeLessThan(300_000);
    expect(count(asked, /-worker-|\/network\/|\/text\//)).toBe(0);
  });

  await test.step("picking, search, the source, routes and findings work without the reader", async () => {
    const asked = requests(page);
    await host(page);
    await viewer.visit("?map=city/roadlens.json#car=none");
    await expect(page).toHaveTitle("city.xodr · Roadlens");
    await expectStreet(viewer, 9, side);
    await viewer.search("30-3/2/-1");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("30-3/2/-1");
    await viewer.press("s");
    await expect(viewer.source.locator("mark").first()).toContainText('<lane id="-1"');
    const ends = ["30-3/2/-1", "30-11/2/-1"] as const;
    const expected = JSON.parse(
      String(execFileSync(COMMAND, ["route", "--json", info.outputPath("city.xodr"), ...ends])),
    ) as unknown;
    expect(await page.locator("road-lens").evaluate((element: RoadLens, ends) => element.route(...ends), ends)).toEqual(
      expected,
    );
    await expect(page.getByRole("tab", { name: /Findings \d|No findings/ })).toBeVisible();
    expect(count(asked, /\/engine-/)).toBe(0);
    expect(count(asked, /\/text\//)).toBeLessThan(6);
  });

  await test.step("a missing tile or a damaged shard is named, and fetched again", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    await host(page);
    await viewer.visit("?map=city/roadlens.json#car=none");
    await viewer.picture();
    await page.context().route(/\/network\/\d+\.bin$/, (route) => route.fulfill({ body: "<html>" }));
    await expect(viewer.select("9-3/2/-1")).rejects.toThrow(/network\/\d+\.bin is damaged/);
    await page.context().unroute(/\/network\/\d+\.bin$/);
    await page.context().route(/\/tiles\/\d+\.bin$/, (route) => route.fulfill({ status: 404 }));
    await viewer.search("9-3/2/-1");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("9-3/2/-1");
    await expect(page.getByRole("alert")).toContainText(/tiles\/\d+\.bin is missing/);
    await page.context().unroute(/\/tiles\/\d+\.bin$/);
    await expect(page.getByRole("alert")).toBeHidden();
    await expectStreet(viewer, 9, side);
  });

  await test.step("a map of version 1 is drawn, coloured, driven and exported", async () => {
    await page.context().route("**/v1/**", (route) =>
      route.fulfill({
        path: route
          .request()
          .url()
          .replace(/.*\/v1\//, "tests/baked/1/"),
      }),
    );
    // The car and the colours wait for a network that comes back.
    await page.context().route("**/index.bin", (route) => route.abort());
    await viewer.visit("?map=v1/crossroads/roadlens.json#colouring=road");
    await expect(page.getByRole("alert")).toContainText("index.bin could not be fetched");
    await page.context().unroute("**/index.bin");
    await expect(viewer.car).toBeVisible();
    await expect(page.locator(".legend")).toBeVisible();
    await viewer.picture();
    await viewer.select("3/0/-1");
    await viewer.press("e");
    await expect(page.getByText("A baked map cannot be edited")).toBeVisible();
    await viewer.choose("Share", "Export");
    await page.getByRole("button", { name: ".json" }).click();
    const graph = JSON.parse(String(await saved(page.getByRole("dialog").getByRole("button", { name: "Export" })))) as {
      lanes: { id: string }[];
    };
    expect(graph.lanes.map(({ id }) => id)).toContain("3/0/-1");
    await expect(page.getByRole("alert")).toBeHidden();
  });

  await test.step("a manifest that is newer, or dropped, says what to do", async () => {
    await page.route("**/new/roadlens.json", (route) => route.fulfill({ json: { roadlens_format: 2 } }));
    await page.goto(`${viewer.address}?map=new/roadlens.json`);
    await expect(page.getByRole("alert")).toContainText("baked by a newer Roadlens");
    await viewer.drop({ "roadlens.json": readFileSync(info.outputPath("city", "roadlens.json")) });
    await expect(page.getByRole("alert")).toContainText("opened by its address");
  });
});
