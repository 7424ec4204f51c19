import { execFileSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { folder, serve } from "../scripts/lib/server.ts";
import { edited, editLane } from "./support/editing.ts";
import type { RoadLens } from "./support/hosts.ts";
import { overlaysOn, pcd, png, STREET } from "./support/overlays.ts";
import { type Colour, middle, near } from "./support/picture.ts";
import { cell, test, Viewer } from "./support/viewer.ts";

/** These are the ends of the colour scale. */
const [violet, yellow] = [near([106, 79, 208]), near([253, 231, 37])];
const magenta: Colour = (red, green, blue) => red > green + 60 && blue > green + 60 && red > 170;
const [teal, orange] = [near([0, 150, 150]), near([240, 140, 20])];

/** It lies 0.3 m under the street, and reaches 50 m along it. */
const ground = (start: number) =>
  Array.from({ length: 200 * 60 }, (_, index) => [
    start + (index % 200) / 4,
    Math.floor(index / 200) / 4 - 7,
    -0.3,
    10,
  ]);
/** It is 2 m wide and 4 m high, at 50, 6. */
const ROOF = Array.from({ length: 41 * 41 }, (_, index) => [
  49 + (index % 41) / 20,
  5 + Math.floor(index / 41) / 20,
  4,
  200,
]);

test("a point cloud shows whether the lanes lie on the ground @both", async ({ page, viewer }, info) => {
  const overlays = overlaysOn(page);

  await test.step("the tiles in a map's folder are one cloud, coloured by height", async () => {
    const path = info.outputPath("map");
    await Promise.all(["pointcloud_map", "scans"].map((name) => mkdir(`${path}/${name}`, { recursive: true })));
    const files = {
      "street.xodr": STREET,
      "pointcloud_map/a.pcd": pcd(ground(0)),
      "pointcloud_map/b.pcd": pcd([...ground(50), ...ROOF]),
      "scans/c.pcd": pcd(ROOF),
    };
    for (const [name, text] of Object.entries(files)) await writeFile(`${path}/${name}`, text);
    await viewer.visitEmpty();
    await viewer.dragTo(viewer.canvas, { paths: [path] });
    await expect(overlays.getByRole("group", { name: "a.pcd and 1 more file" })).toContainText("25,681 points");
    await expect(overlays).toContainText("the lanes lie 0.30 m above its ground");
  });

  const at = await viewer.flyAbove("50 0");
  await viewer.press("Escape");

  await test.step("the ruler snaps to its points", async () => {
    expect((await viewer.picture()).has(yellow, ...at(0, 6))).toBe(true);
    await viewer.press("m");
    await page.mouse.click(...at(0.01, 6.01));
    await expect(page.getByRole("region", { name: "Ruler" })).toContainText("Click where to measure to");
    await page.mouse.click(...at(3.04, 4.06));
    await expect(cell(page.getByRole("region", { name: "Ruler" }), "Height difference")).toHaveText("-4.300 m");
    await viewer.press("m");
  });

  await test.step("it is clipped by height, and colours the lanes", async () => {
    await overlays.getByRole("slider", { name: "Highest" }).fill("2");
    await overlays.getByRole("checkbox", { name: "Colour lanes" }).check();
    await expect(page.getByRole("region", { name: "Legend" })).toContainText("Lane above the cloud's ground");
    const picture = await viewer.picture();
    expect(picture.find(yellow)).toEqual([]);
    expect(picture.has((red, _, blue) => red > blue + 60, ...at(2, -1.5))).toBe(true);
  });

  await test.step("it outlasts an edit with its settings, and goes when it is removed", async () => {
    const field = (await editLane(viewer, "1/0/-1")).getByLabel("Speed limit");
    await field.fill("30");
    await edited(viewer, () => field.press("Enter"));
    await overlays.getByRole("slider", { name: "Highest" }).press("End");
    expect((await viewer.picture()).find(yellow).length).toBeGreaterThan(20);
    await expect(page.getByRole("region", { name: "Legend" })).toBeVisible();
    await overlays.getByRole("button", { name: "Remove a.pcd" }).click();
    await expect(page.getByRole("region", { name: "Legend" })).toBeHidden();
    expect((await viewer.picture()).find(yellow)).toEqual([]);
  });
});

test("imagery lies where the world is @both", async ({ newPage, site }, info) => {
  const page = await newPage({ reducedMotion: "reduce" });
  const [viewer, overlays, asked] = [new Viewer(page, `${site}/any/path/`), overlaysOn(page), [] as string[]];
  const gdal = (program: string, options: string, input?: string) =>
    execFileSync(program, options.split(" "), { cwd: info.outputPath(), encoding: "utf8", input });
  const photo = png(600, 400, (x, y) =>
    Math.abs(x - 419.5) < 3 && Math.abs(y - 269.5) < 3 ? [255, 0, 255] : [60, 110, 60],
  );
  const remove = (name: string) => overlays.getByRole("button", { name: `Remove ${name}` }).click();

  await test.step("a surveyed point of an orthophoto lands within a pixel of where GDAL puts it", async () => {
    await writeFile(info.outputPath("in.png"), photo);
    gdal("gdal_translate", "-q -a_srs EPSG:4326 -a_ullr 11.5543 48.1402 11.5551 48.13984 -of COG in.png photo.tif");
    const [east = NaN, north = NaN] = gdal("gdaltransform", "-t_srs EPSG:32632 photo.tif", "420 270")
      .split(" ")
      .map(Number);
    await viewer.visitEmpty();
    await viewer.drop({ "street.xodr": STREET, "photo.tif": await readFile(info.outputPath("photo.tif")) });
    await expect(overlays).toContainText("600 × 400 pixels of 0.099 m");
    const at = await viewer.flyAbove(`${String(east - 690_000)} ${String(north - 5_335_000)}`);
    await viewer.press("Escape");
    const [drawn, [x, y]] = [middle((await viewer.picture()).find(magenta)), at(0, 0)];
    expect(Math.hypot(drawn.x + 0.5 - x, drawn.y + 0.5 - y)).toBeLessThan(1);
    await overlays.getByRole("slider", { name: "Opacity" }).fill("0");
    expect((await viewer.picture()).find(magenta)).toEqual([]);
    await remove("photo.tif");
  });

  const at = await viewer.flyAbove("50 0");
  await viewer.press("Escape");

  await test.step("a picture waits for its world file, and GeoJSON is drawn as lines", async () => {
    await viewer.drop({ "photo.png": photo });
    await expect(overlays.getByRole("alert")).toContainText("drop its world file too");
    await viewer.drop({ "photo.pgw": [0.1, 0, 0, -0.1, 13.05, 28.45].join("\n") });
    await viewer.drop({
      "kerb.json": JSON.stringify({
        type: "LineString",
        coordinates: [
          [690_040, 5_335_008],
          [690_060, 5_335_008],
        ],
      }),
    });
    await expect(overlays).toContainText("1 feature");
    await expect(overlays).toContainText("600 × 400 pixels of 0.1 m");
    const picture = await viewer.picture();
    expect([picture.has(magenta, ...at(5, 1.5)), picture.has(violet, ...at(5, 8))]).toEqual([true, true]);
    for (const name of ["photo.png", "kerb.json"]) await remove(name);
  });

  const archives = folder("tests/overlays");
  const { address, server } = await serve({
    "/": (request, response) => {
      asked.push(request.url ?? "");
      response.setHeader("access-control-allow-origin", "*");
      if (/^\/1[0-7]\//.test(request.url ?? "")) response.end(png(256, 256, () => [0, 150, 150]));
      else archives(request, response);
    },
  });

  try {
    await test.step("tiles are fetched once the user turns them on, and stand in for finer ones", async () => {
      await (await viewer.openTab("Layers")).getByRole("button", { name: "Add background tiles" }).click();
      await page.getByRole("tab", { name: "Layers" }).click();
      await overlays.getByLabel("Address of the tiles").fill(`${address}/{z}/{x}/{y}.png`);
      await overlays.getByLabel("Attribution of the tiles").fill("<b>Teal</b>");
      expect(asked).toEqual([]);
      await overlays.getByRole("button", { name: "Fetch tiles" }).click();
      await expect(page.getByRole("note")).toHaveText("<b>Teal</b>");
      const picture = await viewer.picture();
      expect([picture.has(teal, ...at(5, 8)), picture.has(teal, ...at(5, 1.5))]).toEqual([true, false]);
      // By the formula of web maps, this tile holds 48.1400° north, 11.5550° east.
      expect(asked).toContain("/17/69743/45486.png");
    });

    await test.step("a link that names tiles asks first", async () => {
      const link = await page.locator("road-lens").evaluate((element: RoadLens) => element.link());
      await page.goto("about:blank");
      asked.length = 0;
      await page.goto(link);
      const question = page.getByRole("region", { name: "Background tiles" });
      await expect(question).toContainText(`Show background tiles from ${new URL(address).host}?`);
      expect([(await viewer.picture()).find(teal), asked]).toEqual([[], []]);
      await question.getByRole("button", { name: "Show tiles" }).click();
      await expect(page.getByRole("note")).toBeVisible();
      expect((await viewer.picture()).has(teal, ...at(5, 8))).toBe(true);
    });

    await test.step("a PMTiles archive brings its attribution, as text", async () => {
      asked.length = 0;
      await page.evaluate(
        (address) => (location.hash = `${location.hash.split("&")[0] ?? ""}&overlays=${address}/orange.pmtiles`),
        address,
      );
      await expect(page.getByRole("button", { name: "Show tiles" })).toBeVisible();
      expect(asked.filter((path) => path.includes("orange"))).toEqual([]);
      await page.getByRole("button", { name: "Show tiles" }).click();
      await expect(page.getByRole("note")).toHaveText("© Orange");
      expect((await viewer.picture()).has(orange, ...at(5, 8))).toBe(true);
    });
  } finally {
    server.close();
  }
});
