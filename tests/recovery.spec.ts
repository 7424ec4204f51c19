import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { expect, type Page, type TestInfo } from "@playwright/test";
import { requests, staticHost } from "./support/hosts.ts";
import { asphalt, Picture, ROUNDED_CAMERA } from "./support/picture.ts";
import { openDialog, packed, save } from "./support/sharing.ts";
import { about, Sight } from "./support/sight.ts";
import { cell, fixture, test, Viewer } from "./support/viewer.ts";

/** Notes each device and context that the page gets, and adds `loseDevice` to end them. */
const LOSABLE_DEVICES = `{
  const losses = [];
  const after = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...values) { const made = original.apply(this, values); note(made); return made; };
  };
  after(GPUAdapter.prototype, "requestDevice", async (made) => { const device = await made; losses.push(() => device.destroy()); });
  after(OffscreenCanvas.prototype, "getContext", (made) => losses.push(() => made?.getExtension?.("WEBGL_lose_context")?.loseContext()));
  window.loseDevice = () => losses.splice(0).forEach((lose) => lose());
}`;

async function expectRecovery(viewer: Viewer, cause: string, harm: () => Promise<unknown>) {
  await viewer.openFromAbove("ring.xodr");
  await expect(viewer.page.getByRole("tab", { name: "No findings" })).toBeVisible();
  await viewer.select("1/0/-1");
  await viewer.press("+", "ArrowRight");
  const before = await viewer.picture();
  await harm();
  await expect(viewer.page.getByText(`The map was opened again, because ${cause}.`)).toBeVisible();
  await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
  expect((await viewer.picture()).differences(before)).toBe(0);
}

async function endWorkers(page: Page, module: string) {
  const workers = () => page.workers().filter((worker) => worker.url().includes(`/${module}-`));
  await expect.poll(() => workers().length).toBeGreaterThan(0);
  await Promise.allSettled(workers().map((worker) => worker.evaluate("close()")));
}

const RADIUS = 40;
const SPACING = 200;
const SIDE = 20;

/** Makes rings 8 m wide on a square grid, padded to the size from which tiles are cached. */
function city(width = 4) {
  const lane = (id: number) =>
    `<lane id="${String(id)}" type="driving"><width sOffset="0" a="${String(width)}" b="0" c="0" d="0"/></lane>`;
  const ring = (_: unknown, id: number) => {
    const [x, y, length] = [SPACING * (id % SIDE), SPACING * Math.floor(id / SIDE) - RADIUS, 2 * Math.PI * RADIUS];
    return `<road id="${String(id)}" length="${String(length)}" junction="-1"><planView>
      <geometry s="0" x="${String(x)}" y="${String(y)}" hdg="0" length="${String(length)}">
      <arc curvature="${String(1 / RADIUS)}"/></geometry></planView>
      <lanes><laneSection s="0"><left>${lane(1)}</left><right>${lane(-1)}</right></laneSection></lanes></road>`;
  };
  return `<OpenDRIVE>${Array.from({ length: SIDE ** 2 }, ring).join("")}<!--${" ".repeat(8e6)}--></OpenDRIVE>`;
}

async function open({ page }: Viewer, info: TestInfo, text: string) {
  await writeFile(info.outputPath("city.xodr"), text);
  await page.locator("input[type=file]").setInputFiles(info.outputPath("city.xodr"));
  await expect(page).toHaveTitle("city.xodr · Roadlens");
}

async function expectRing(viewer: Viewer, width: number) {
  const [x, y] = [7 * SPACING, 11 * SPACING];
  const sight = await Sight.of(viewer, [x + RADIUS, y + 3], { zoom: 2 });
  const edges = [RADIUS - width, RADIUS + width].map((radius) => x + Math.sqrt(radius ** 2 - 5 ** 2));
  expect(sight.edges(asphalt, [[x + 32, x + 48], y + 5])).toEqual(about(edges, 0.04));
  await sight.expectName([x + RADIUS + 1, y + 5], `${String(11 * SIDE + 7)}/0/-1`);
}

/** Notes whether the page ever says that it shows a map that it has not read yet. */
const WATCH_READING = `new MutationObserver(() => {
  window.wasUnread ||= document.querySelector("road-lens").shadowRoot.textContent.includes("Reading the details");
}).observe(document.querySelector("road-lens").shadowRoot, { subtree: true, childList: true, characterData: true })`;

/** Says whether the picture came before the map was read. */
async function reopen(viewer: Viewer, info: TestInfo, text: string) {
  await viewer.visitEmpty();
  await viewer.page.evaluate(WATCH_READING);
  await open(viewer, info, text);
  await expect(viewer.car).toBeVisible();
  return viewer.page.evaluate<boolean>("window.wasUnread");
}

test("the picture comes back after a lost device, from the tile cache, and from a saved file @both", async ({
  page,
  viewer,
  newPage,
}, info) => {
  await test.step("a lost device is replaced, and the view is kept", async () => {
    await page.addInitScript(LOSABLE_DEVICES);
    await expectRecovery(viewer, "the graphics device was lost", () => page.evaluate("loseDevice()"));
  });

  await test.step("a large map is exact close up, and reopens from the tile cache until that is cleared", async () => {
    expect(await reopen(viewer, info, city())).toBe(false);
    const first = await viewer.picture();
    await expect(cell(await viewer.openTab("Map"), "city.xodr")).toContainText("MB");
    await page.getByRole("tab", { name: "Map" }).click();

    expect(await reopen(viewer, info, city())).toBe(true);
    expect((await viewer.picture()).differences(first)).toBe(0);
    await expectRing(viewer, 4);

    await (await viewer.openTab("Map")).getByRole("button", { name: "Clear the cache" }).click();
    await expect(page.getByText("Tile cache")).toBeHidden();
    expect(await reopen(viewer, info, city())).toBe(false);
  });

  await test.step("one HTML file opens from disk with no network, and map text cannot break out of it", async () => {
    const page = await newPage();
    const context = page.context();
    await staticHost(page, "https://site.test");
    const viewer = new Viewer(page, "https://site.test/lens/");
    const markup = "</script><script>window.hasEscaped = true</script><!--";
    await viewer.visitEmpty();
    await viewer.dropFromAbove(
      `${markup}.xodr`,
      `${fixture("ring.xodr").replace("Ring", markup.replaceAll("<", "&lt;"))}<!-- </script> -->`,
    );
    await viewer.select("1/0/-1");
    await viewer.press("+");
    await expect(viewer.car).toBeVisible();
    // The file's policy refuses the style that hides the panels, so this is a part that they leave.
    const picture = async () => {
      await viewer.picture();
      return Picture.read(await page.screenshot({ clip: { x: 0, y: 110, width: 640, height: 400 } }));
    };
    const before = await picture();

    // The second file is saved from the first.
    for (const name of ["first.html", "second.html"]) {
      await openDialog(viewer);
      await save(page, "Save as one HTML file", info.outputPath(name));
      await context.unrouteAll();
      await context.setOffline(true);
      const asked = requests(page);
      await page.goto(pathToFileURL(info.outputPath(name)).href);
      await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
      await expect(viewer.car).toBeVisible();
      expect((await picture()).differences(before)).toBeLessThan(ROUNDED_CAMERA);
      expect(asked.filter((address) => !/^(blob|data):|\.html$/.test(address))).toEqual([]);
    }
    await viewer.press("s", "p");
    await expect(viewer.source.locator("mark").first()).toBeVisible();
    await expect(viewer.plots).toBeVisible();
    await expect(cell(await viewer.openTab("Map"), "name")).toHaveText(markup);
    expect(await page.evaluate("window.hasEscaped")).toBeUndefined();
    const coded = fixture("ring.xodr").replace('name="Ring"/>', "><geoReference>EPSG:3857</geoReference></header>");
    await viewer.drop({ "coded.xodr": coded });
    await expect(page).toHaveTitle(/^coded/);
    const place = await page.evaluate(`document.querySelector("road-lens").locate(0, 0)`);
    expect(place).toMatchObject({ lat: expect.closeTo(0, 7), lon: expect.closeTo(0, 7) });

    const whole = await readFile(info.outputPath("first.html"));
    for (const end of [3000, whole.length / 2, -100]) {
      await writeFile(info.outputPath("cut.html"), whole.subarray(0, end));
      await page.goto(pathToFileURL(info.outputPath("cut.html")).href);
      await expect(page.getByText("This file was cut short")).toBeVisible();
    }
  });
});

test("large inputs stay usable", async ({ page, viewer, newViewer }, info) => {
  await test.step("a map of the same name and size with other contents is read anew", async () => {
    await reopen(viewer, info, city());
    await expect(cell(await viewer.openTab("Map"), "city.xodr")).toBeVisible();
    await viewer.page.getByRole("tab", { name: "Map" }).click();
    expect(await reopen(viewer, info, city(2))).toBe(false);
    await expectRing(viewer, 2);
  });

  await test.step("a tree of 100,000 rows keeps few of them in the page", async () => {
    const junctions = Array.from({ length: 100_000 }, (_, id) => `<junction id="j${String(id)}"/>`).join("");
    const buffer = Buffer.from(fixture("ring.xodr").replace("</OpenDRIVE>", `${junctions}</OpenDRIVE>`));
    await viewer.open("ring.xodr");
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

  await test.step("a load can be cancelled, and the map stays", async () => {
    await viewer.open("ring.xodr");
    const before = await viewer.picture();
    await page.route("**/slow.xodr", () => undefined);
    const outcome = page
      .locator("road-lens")
      .evaluate((element: HTMLElementTagNameMap["road-lens"]) =>
        element.load("slow.xodr").catch((error: unknown) => (error as Error).name),
      );
    await page.getByRole("button", { name: "Cancel" }).click();
    expect(await outcome).toBe("AbortError");
    await expect(page.getByText("Opening the map was cancelled.")).toBeVisible();
    expect((await viewer.picture()).differences(before)).toBe(0);
  });

  await test.step("the options of a link whose load is cancelled go with it", async () => {
    await viewer.dropFromAbove("fork.osm");
    await page.evaluate(
      `history.pushState(null, "", "?map=slow.xodr#selection=1/0/-1"), dispatchEvent(new Event("popstate"))`,
    );
    await page.getByRole("button", { name: "Cancel" }).click();
    await viewer.press("[");
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
    await viewer.picture();
    await expect(viewer.inspector).toBeHidden();
  });

  await test.step("a saved file opens that holds 150 MB", async () => {
    const [path, map] = [info.outputPath("large.html"), fixture("ring.xodr").padEnd(150e6)];
    const data = packed({ options: {}, files: [{ name: "ring.xodr", size: map.length }] }, map, 0);
    await writeFile(path, `<!doctype html><script type="text/plain" id="parcel">${data}</script>`);
    await viewer.open("hill.xodr");
    await page.locator("input[type=file]").setInputFiles(path);
    await expect(page).toHaveTitle("ring.xodr · Roadlens", { timeout: 90_000 });
  });

  await test.step("a full store costs only speed", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const device = await page.context().newCDPSession(page);
    await device.send("Storage.overrideQuotaForOrigin", { origin: new URL(viewer.address).origin, quotaSize: 1 });
    await reopen(viewer, info, city());
    await expect(page.getByRole("tab", { name: /Findings \d/ })).toBeVisible();
    expect(await reopen(viewer, info, city())).toBe(false);
    await expect(page.getByRole("alert")).toBeHidden();
  });
});

test("what goes wrong is said, and the map stays or comes back", async ({ page, viewer, newViewer }) => {
  await test.step("a map whose worker died in the background comes back when it is shown", async () => {
    await viewer.visit("?map=/maps/hill.xodr");
    await viewer.select("7/0/-1");
    const [worker] = page.workers();
    await viewer.dropFromAbove("ring.xodr");
    await Promise.allSettled([worker?.evaluate("close()")]);
    await viewer.press("[");
    await expect(page.getByText("The map was opened again")).toBeVisible();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("7/0/-1");
  });

  await test.step("a broken file is refused with its line, and the map stays", async () => {
    await viewer.openFromAbove("ring.xodr");
    const before = await viewer.picture();
    await viewer.drop({ "broken.xodr": "<OpenDRIVE>\n<road>\n</lanes>" });
    await expect(page.getByRole("alert")).toContainText("broken.xodr cannot be shown: line 3");
    expect((await viewer.picture()).differences(before)).toBe(0);
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
  });

  await test.step("a dead worker is replaced, and the view is kept", async () => {
    await expectRecovery(viewer, "the map reader stopped", () => endWorkers(page, "engine"));
    await expectRecovery(viewer, "the traffic simulation stopped", () => endWorkers(page, "traffic"));
  });

  await test.step("a fault that keeps coming back ends in a message", async () => {
    await viewer.leave();
    await page.addInitScript(LOSABLE_DEVICES);
    await viewer.visit("?map=/maps/ring.xodr");
    for (let loss = 0; loss < 3; loss++) {
      await page.evaluate("loseDevice()");
      await page.getByRole("button", { name: "Dismiss" }).click();
    }
    await page.evaluate("loseDevice()");
    await expect(page.getByRole("alert")).toContainText("several times in a minute");
  });

  await test.step("a map that the graphics device cannot hold is refused, and the map stays", async () => {
    await page.addInitScript(
      `Object.defineProperty(GPUSupportedLimits.prototype, "maxBufferSize", { get: () => 1e5 })`,
    );
    await viewer.visit("?map=/maps/ring.xodr");
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
    await page.locator("input[type=file]").setInputFiles("static/sample-town.xodr");
    await expect(page.getByRole("alert")).toContainText("part of the map is too large for this graphics device");
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
  });

  await test.step("a browser with neither API is told so", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    await page.addInitScript("delete Navigator.prototype.gpu; OffscreenCanvas.prototype.getContext = () => null");
    await page.goto(viewer.address);
    await expect(page.getByRole("alert")).toContainText("neither WebGPU nor WebGL2");
  });
});
