// These journeys check what is fetched, and when.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page, type Route, type TestInfo } from "@playwright/test";
import { openCrossroads, saved } from "./support/driving.ts";
import { drawn, embed, FILLER, holdBack, requests, ringElement, set } from "./support/hosts.ts";
import { asphalt, Picture } from "./support/picture.ts";
import { boxOf, fixture, test } from "./support/viewer.ts";

const gzippedBytes = (names: string[]) =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0);

const TOOLS = /\/tools-/;

/** Gives a function that lists the optional parts that have been asked for since. */
function watchParts(page: Page) {
  const asked = requests(page);
  return () =>
    ["encodings", "epsg", "tools"].filter((part) => asked.some((address) => basename(address).startsWith(`${part}-`)));
}

/** Places the ring about the point where UTM zone 32's meridian, 9° east, meets the equator. */
const ringOnEarth = (definition: string) =>
  fixture("ring.xodr").replace(
    'name="Ring"/>',
    `><geoReference>${definition}</geoReference><offset x="500000" y="0" z="0" hdg="0"/></header>`,
  );
const UTM = "+proj=utm +zone=32 +datum=WGS84";

function flatGround(info: TestInfo) {
  const corners = ["-a_ullr", "499800", "200", "500200", "-200"];
  execFileSync("gdal_create", [
    "-outsize",
    "8",
    "8",
    "-a_srs",
    "EPSG:32632",
    ...corners,
    info.outputPath("ground.tif"),
  ]);
  return readFileSync(info.outputPath("ground.tif"));
}

function zipped(info: TestInfo) {
  writeFileSync(info.outputPath("ring.xodr"), ringOnEarth(UTM));
  execFileSync("python3", ["-m", "zipfile", "--create", info.outputPath("ring.zip"), info.outputPath("ring.xodr")]);
  return readFileSync(info.outputPath("ring.zip"));
}

const INPUTS: Record<string, [string[], (info: TestInfo) => Record<string, string | Uint8Array>]> = {
  "a zip file": [[], (info) => ({ "ring.zip": zipped(info) })],
  "a gzip file": [[], () => ({ "ring.xodr.gz": gzipSync(ringOnEarth(UTM)) })],
  "an EPSG code": [["epsg"], () => ({ "ring.xodr": ringOnEarth("+init=Epsg:32632") })],
  "an EPSG code in UTF-16": [
    ["epsg"],
    () => ({ "ring.xodr": Buffer.from(`\ufeff${ringOnEarth("EPSG:32632").replace("UTF-8", "UTF-16")}`, "utf16le") }),
  ],
  "an elevation model": [
    ["epsg", "tools"],
    (info) => ({ "ring.xodr": ringOnEarth(UTM), "ground.tif": flatGround(info) }),
  ],
};

test("an embed fetches little before its first picture", async ({ page, viewer, newViewer }) => {
  await test.step("until it is near the viewport it costs 15 kB at most, keeps its height and shows its poster", async () => {
    const asked = requests(page);
    await embed(viewer, `${FILLER}${ringElement('poster="icon.svg"')}`);
    await page.waitForLoadState("networkidle");
    const scripts = asked.filter((address) => !/\.(html|svg)$/.test(address)).map((address) => basename(address));
    expect(scripts.filter((name) => !name.endsWith(".js"))).toEqual([]);
    expect(gzippedBytes(scripts)).toBeLessThan(15_000);

    const element = page.locator("road-lens");
    expect((await boxOf(element)).height).toBe(420);
    const release = await holdBack(page, /ring\.xodr$/);
    await element.scrollIntoViewIfNeeded();
    await expect(page.getByText("Opening the map")).toBeVisible();
    await expect(element.locator("img")).toHaveJSProperty("complete", true);
    release();
    await drawn(page);
    await expect(element.locator("img")).toHaveCount(0);
    expect((await boxOf(element)).height).toBe(420);
  });

  await test.step("a browser that is too old is told so, and fetches no viewer", async () => {
    const viewer = await newViewer();
    await viewer.page.addInitScript("delete AbortSignal.any");
    const asked = requests(viewer.page);
    await embed(viewer, ringElement());
    await expect(viewer.page.getByText("too old")).toContainText("Firefox 124");
    expect(asked.filter((address) => /\.(xz|wasm|xodr)$/.test(address))).toEqual([]);
    await viewer.page.goto(viewer.address);
    await expect(viewer.page.getByText("too old")).toBeVisible();
  });

  for (const [map, lane] of [
    ["sample-town.xodr", "11/2/-1"],
    ["/maps/fork.osm", "102"],
  ] as const) {
    await test.step(`a picture of ${map} and an answer cost 1.2 MB at most, and the car comes on top`, async () => {
      const viewer = await newViewer();
      const { page } = viewer;
      const asked = requests(page);
      await embed(viewer, `<road-lens src="${map}" car="none"></road-lens>`);
      await drawn(page);
      const picture = async () => Picture.read(await viewer.canvas.screenshot());
      await expect.poll(async () => (await picture()).find(asphalt).length).toBeGreaterThan(1000);
      await set(page, "selection", lane);
      await expect(viewer.inspector.getByRole("heading")).toHaveText(lane);
      const parts = asked.filter((address) => !/\.(html|xodr|osm)$/.test(address)).map((address) => basename(address));
      expect(parts.filter((name) => /\.(wasm|xz)$/.test(name))).toHaveLength(2);
      expect(gzippedBytes(parts)).toBeLessThan(1_200_000);

      await set(page, "car", "paused");
      await expect(viewer.car).toBeVisible();
      expect(asked).toContainEqual(expect.stringMatching(/\/traffic-\w+\.wasm$/));
    });
  }

  await test.step("a map in UTF-16 or gzip is shown too, and a broken one says why", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const text = fixture("ring.xodr").replace(/<\?xml.*?>/, "");
    for (const [body, expected] of [
      [Buffer.from(`\ufeff${text}`, "utf16le"), viewer.inspector],
      [gzipSync(text), viewer.inspector],
      ["<svg/>", page.getByText("the root element is <svg>")],
    ] as const) {
      await page.route("**/ring.xodr", (route) => route.fulfill({ body }));
      await embed(viewer, ringElement('selection="1/0/-1"'));
      await expect(expected).toBeVisible();
    }
  });

  await test.step("where the engine cannot be fetched, is cut short or is another file, it says so", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const cutShort = async (route: Route) =>
      route.fulfill({ body: readFileSync(`dist/${basename(route.request().url())}`).subarray(0, 9000) });
    for (const answer of [
      (route: Route) => route.abort(),
      cutShort,
      (route: Route) => route.fulfill({ body: "<p>" }),
    ]) {
      await page.route("**/engine-*.xz", answer);
      await embed(viewer, ringElement());
      await expect(page.getByRole("alert")).toContainText("the map reader could not be");
    }
  });

  await test.step("scripts that could not be fetched are tried again", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const isFailing = { viewer: true, driving: true };
    for (const part of ["viewer", "driving"] as const)
      await page.route(new RegExp(`/${part}-[\\w-]+\\.js`), (route) =>
        isFailing[part] ? route.abort() : route.fallback(),
      );
    await embed(viewer, ringElement());
    await expect(page.getByText("The map viewer could not be fetched.")).toBeVisible();
    const carFailed = page.waitForEvent("requestfailed", (request) => request.url().includes("/driving-"));
    isFailing.viewer = false;
    await carFailed;
    isFailing.driving = false;
    await expect(viewer.car).toBeVisible();
    await expect(page.getByText("could not be fetched")).toBeHidden();
  });
});

test("the app fetches each part when it is first used", async ({ page, viewer, newViewer }, info) => {
  for (const [input, [parts, files]] of Object.entries(INPUTS)) {
    await test.step(`${input} fetches only the parts that it needs`, async () => {
      const fetched = watchParts(page);
      const expectOnEarth = async () => {
        await expect(page.getByRole("tab", { name: "No findings" })).toBeVisible();
        const place = await page.evaluate(`document.querySelector("road-lens").locate(0, 0)`);
        expect(place).toMatchObject({ lat: expect.closeTo(0, 7), lon: expect.closeTo(9, 7) });
      };
      await viewer.visitEmpty();
      await viewer.dropFromAbove("plain.xodr", ringOnEarth(UTM));
      await expectOnEarth();
      await expect(viewer.car).toBeVisible();
      expect(fetched()).toEqual([]);

      await viewer.drop(files(info));
      await expect(page).toHaveTitle(/^ring/);
      await expectOnEarth();
      expect(fetched()).toEqual(parts);
      await expect(page.getByText("covers 100 % of the lanes")).toHaveCount(input.includes("elevation") ? 1 : 0);
    });
  }

  await test.step("the tables of East Asian encodings come when a file declares one, or else it is refused", async () => {
    const declared = (encoding: string, name: string) =>
      Buffer.from(fixture("ring.xodr").replace("UTF-8", encoding).replace('name="Ring"', `name="${name}"`), "latin1");
    await page.context().route("**/encodings-*", (route) => route.abort(), { times: 1 });
    await viewer.drop({ "lacking.xodr": declared("GBK", "") });
    await expect(page.getByRole("alert")).toContainText("the tables for its encoding could not be fetched");
    const summary = await viewer.openTab("Map");
    // Python's codecs gave these bytes.
    for (const [encoding, bytes, name] of [
      ["Shift_JIS", "\x93\x8c\x8b\x9e", "東京"],
      ["GBK", "\xb1\xb1\xbe\xa9", "北京"],
      ["Big5", "\xbb\x4f\xa5\x5f", "臺北"],
      ["EUC-KR", "\xbc\xad\xbf\xef", "서울"],
    ] as const) {
      await viewer.drop({ [`${encoding}.xodr`]: declared(encoding, bytes) });
      await expect(summary.getByRole("heading")).toHaveText(name);
    }
    await viewer.openTab("Map");
  });

  await test.step("a map is refused, and not misplaced, where the table of EPSG codes cannot be fetched", async () => {
    await page.context().route("**/epsg-*", (route) => route.abort(), { times: 1 });
    await viewer.drop({ "coded.xodr": ringOnEarth("EPSG:32632") });
    await expect(page.getByRole("alert")).toContainText("the table of EPSG codes could not be fetched");
    await viewer.drop({ "coded.xodr": ringOnEarth("EPSG:32632") });
    await expect(page).toHaveTitle(/^coded/);
  });

  await test.step("an export is what first fetches the tools", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const fetched = watchParts(page);
    await openCrossroads(viewer);
    await viewer.choose("Share", "Export");
    const button = page.getByRole("dialog").getByRole("button", { name: "Export" });
    await expect(button).toBeVisible();
    expect(fetched()).toEqual([]);
    expect((await saved(button)).toString("latin1", 0, 4)).toBe("glTF");
    expect(fetched()).toEqual(["tools"]);
  });

  await test.step("a sensor is what first fetches the tools, and can be tried again where that fails", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const fetched = watchParts(page);
    const lidar = (await openCrossroads(viewer)).getByRole("group", { name: "Lidar" });
    await expect(lidar).toBeVisible();
    expect(fetched()).toEqual([]);
    await page.route(TOOLS, (route) => route.abort(), { times: 1 });
    await lidar.getByRole("checkbox").click();
    await expect(page.getByRole("alert")).toContainText("the module for exports and sensors could not be");
    await expect(lidar.getByRole("checkbox")).not.toBeChecked();
    await lidar.getByRole("checkbox").check();
    expect((await saved(lidar.getByRole("button", { name: "Save the scan" }))).toString("latin1")).toContain("POINTS");

    await page.locator("road-lens").evaluate((element) => {
      element.remove();
    });
    // The spare one stays.
    await expect.poll(() => page.workers().length).toBeLessThanOrEqual(1);
  });

  await test.step("sensors and exports need the file no more", async () => {
    await viewer.leave();
    const path = info.outputPath("ring.xodr");
    writeFileSync(path, fixture("ring.xodr"));
    await viewer.visitEmpty();
    await page.locator("input[type=file]").setInputFiles(path);
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
    await expect(page.getByRole("tab", { name: "No findings" })).toBeVisible();
    rmSync(path);
    const lidar = (await viewer.openTab("Drive")).getByRole("group", { name: "Lidar" });
    await lidar.getByRole("checkbox").check();
    expect((await saved(lidar.getByRole("button", { name: "Save the scan" }))).toString("latin1")).toContain("POINTS");
    await viewer.choose("Share", "Export");
    const button = page.getByRole("dialog").getByRole("button", { name: "Export" });
    expect((await saved(button)).toString("latin1", 0, 4)).toBe("glTF");
    await page.keyboard.press("Escape");
    await viewer.select("2/0/-1");
    await expect(viewer.value("Width")).toHaveText("8.000 m");
  });

  await test.step("plots and the source view are fetched when they are first opened", async () => {
    await openCrossroads(viewer);
    await viewer.select("1/0/-1");
    await viewer.picture();
    for (const [key, shown] of [
      ["p", viewer.plots.locator("canvas").first()],
      ["s", viewer.source.locator("mark").first()],
    ] as const) {
      const asked = requests(page);
      await viewer.press(key);
      await expect(shown).toBeVisible();
      expect(asked).toContainEqual(expect.stringMatching(key === "p" ? /\/charts-/ : /\/source-editor-/));
    }
  });
});
