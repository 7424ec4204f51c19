// Each journey does something that people come to Roadlens for, from start to end.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { city } from "./support/city.ts";
import { saved, setLight, type } from "./support/driving.ts";
import { holdMessages, staticHost, visitPage } from "./support/hosts.ts";
import { asphalt, highlight } from "./support/picture.ts";
import { about, Sight } from "./support/sight.ts";
import { boxOf, cell, COMMAND, overlaps, test, Viewer } from "./support/viewer.ts";

const TOWN_FILE = "static/sample-town.xodr";
const TOWN = readFileSync(TOWN_FILE, "utf8");

async function open({ page }: Viewer, path: string, title: RegExp) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Open map" }).click(),
  ]);
  await chooser.setFiles(path);
  await expect(page).toHaveTitle(title, { timeout: 60_000 });
}

async function planRoute(viewer: Viewer, ...ends: [string, string]) {
  const route = viewer.page.getByRole("region", { name: "Route" });
  await viewer.choose("Inspect", "Plan a route");
  await viewer.search(ends[0]);
  await expect(route).toContainText("Pick the lane to end on");
  await viewer.search(ends[1]);
  return route;
}

test("a first visit shows a town, which is labelled and filled with traffic", async ({ page, viewer }) => {
  await test.step("a first visit shows a town with a car driving, and says what to do", async () => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await viewer.visit();
    await expect(
      page.getByText("Drop an OpenDRIVE, Lanelet2 or Apollo map anywhere to see, check and drive it."),
    ).toBeVisible();
    await expect(page.getByRole("button", { name: "Open map" })).toBeVisible();
    await expect(viewer.car).toContainText(/[1-9]\d km\/h/);
    await viewer.press("Space");
    expect((await viewer.picture()).find(asphalt).length).toBeGreaterThan(10_000);
    expect(await overlaps(page.locator(".panel:visible"))).toEqual([]);
    await expect(page.getByText("It stays on your machine.")).toBeVisible();
  });

  await page.emulateMedia({ reducedMotion: "reduce" });

  await test.step("labels come with zoom, and none covers another", async () => {
    await viewer.press("l");
    const labels = page.locator(".label");
    await expect(labels.getByText("J 100")).toBeVisible();
    await expect(labels.getByText("/")).toHaveCount(0);
    expect(await overlaps(labels)).toEqual([]);
    await viewer.search("junction 100");
    await expect(labels.getByText("/").first()).toBeVisible();
    await viewer.picture();
    expect(await labels.count()).toBeGreaterThan(8);
    expect(await overlaps(labels)).toEqual([]);
    expect(await labels.evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth))).toEqual([]);
    await (await viewer.openTab("Layers")).getByRole("group", { name: "Labels of" }).getByText("Lanes").click();
    await expect(labels.getByText("/")).toHaveCount(0);
  });

  await test.step("cars and pedestrians are added, and a count that is too large is not taken", async () => {
    await viewer.open("sample-town.xodr", { text: TOWN, options: "view=-20,-10,0,90,1.5708,0" });
    const tab = await viewer.openTab("Drive");
    await expect(viewer.car).toBeVisible();
    const empty = await viewer.picture();
    await type(tab.getByLabel("Pedestrians"), 2000);
    const walked = await viewer.picture();
    expect(walked.differences(empty)).toBeGreaterThan(100);
    await type(tab.getByLabel("Cars"), 150);
    expect((await viewer.picture()).differences(walked)).toBeGreaterThan(1500);
    await type(tab.getByLabel("Cars"), 1e6);
    await expect(tab.getByLabel("Cars")).toHaveValue("150");
    await expect(page.getByRole("alert")).toBeHidden();
  });
});

test("a place in a log is found, read, traced to its XML, and sent on", async ({ page, viewer }, info) => {
  await viewer.visitEmpty();
  await open(viewer, TOWN_FILE, /^sample-town/);
  await viewer.search("[WARN] planner: off the lane at road_id=5, lane_id=-1, s=60.25");
  // The reference line turns right with a radius of 48 m, and the lane's centre lies 1.75 m inside it.
  const expectPlace = async () => {
    await expect(viewer.inspector.getByRole("heading")).toHaveText("5/1/-1");
    await expect(viewer.value("s")).toContainText("60.250");
    await expect(viewer.value("Width")).toHaveText("3.500 m");
    await expect(viewer.value("Radius", 1)).toContainText("48.0");
    await expect(viewer.value("Radius", 2)).toContainText("46.2");
  };
  await expectPlace();
  await viewer.inspector.getByRole("button", { name: "Show its source" }).click();
  await expect(viewer.source.locator("mark").first()).toContainText("lane");
  await expect(viewer.source.locator("mark").first()).toContainText("-1");

  await viewer.choose("Share", "Link");
  const dialog = page.getByRole("dialog", { name: "Share" });
  await dialog.getByRole("button", { name: "Share this part" }).click();
  await expect(dialog).toContainText(/\d+ roads/);
  const link = await dialog.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  writeFileSync(info.outputPath("view.html"), await saved(dialog.getByRole("button", { name: "one HTML file" })));
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page).toHaveTitle(/^sample-town-part/);
  await expectPlace();
  const colleague = new Viewer(await page.context().newPage(), "");
  await colleague.page.goto(pathToFileURL(info.outputPath("view.html")).href);
  await expect(colleague.value("s")).toContainText("60.250");
});

test("a broken link in a junction is found, mended, driven over and saved", async ({ page, viewer }, info) => {
  const road = /<road [^>]* id="102"[^]*?<\/road>/;
  const broken = TOWN.replace(road, (text) => text.replace(/\s+<predecessor id="-2" \/>/, "")).replace(
    /(?<=connectingRoad="102">)\s+<laneLink from="-2" to="-1" \/>/,
    "",
  );
  writeFileSync(info.outputPath("town.xodr"), broken);
  await viewer.visitEmpty();
  await open(viewer, info.outputPath("town.xodr"), /^town/);
  const route = await planRoute(viewer, "2/2/-2", "102/0/-1");
  await expect(route).toContainText("No route");

  const findings = await viewer.openTab("Findings");
  await findings.getByRole("button", { name: "Lane that nothing reaches" }).click();
  await findings.getByText("no lane leads into lane 102/0/-1, though lane 2/2/-2 lies straight behind").click();
  await expect(viewer.source.locator("mark").first()).toBeVisible();
  await viewer.choose("Edit");
  await viewer.inspector.getByLabel("Connect its start to").fill("2/2/-2");
  await page.keyboard.press("Enter");
  // 53 m and 34 m, and 6 cm for a swerve of 1.625 m over 25 m.
  await expect(route).toContainText("87.1 m over 2 lanes");
  await expect(findings).toContainText("0 warnings");

  await setLight(page, "2", "green");
  await viewer.car.getByRole("combobox").selectOption("4");
  await viewer.press("Space");
  await expect(viewer.car).toContainText("Arrived.", { timeout: 60_000 });
  const mended = await saved(page.getByRole("region", { name: "Edits" }).getByRole("button", { name: "Save" }));
  const elements = (text: string) => text.replace(/\s+(?=<|\/>)/g, "");
  expect(elements(mended.toString()) === elements(TOWN)).toBe(true);
});

test("in an Autoware map, a light's lanes are found and a route is planned", async ({ page, viewer }, info) => {
  execFileSync(COMMAND, ["export", TOWN_FILE, "--origin", "48,11", "-o", info.outputPath("lanelet2_map.osm")]);
  await viewer.visitEmpty();
  await open(viewer, info.outputPath("lanelet2_map.osm"), /^lanelet2_map/);
  await expect(page.getByText("From local_x and local_y")).toBeVisible();
  await viewer.search("traffic light");
  await page.getByRole("list", { name: "Matches" }).getByRole("button").first().click();
  // The first light governs the ways left, straight on and right from High Street West.
  await expect(viewer.links("Governs")).toHaveCount(3);
  expect((await viewer.picture()).find(highlight).length).toBeGreaterThan(1000);
  await viewer.links("Governs").first().click();
  await expect(viewer.links("Under traffic_light")).toHaveCount(1);

  // All of Market Street, which is straight: 76 m on each side of a junction of 34 m.
  const route = await planRoute(viewer, "-18.25, -102", "-18.25, 82");
  await expect(route.getByRole("status")).toContainText("186.0 m");
});

test("a map in a docs page is read on a phone", async ({ browser }) => {
  const phone = await browser.newContext({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  const viewer = new Viewer(await phone.newPage(), "");
  const { page } = viewer;
  const tag = /```html\n([^]*?)```/.exec(readFileSync("README.md", "utf8"))?.[1] ?? "";
  await staticHost(page, "https://docs.test");
  await page.route("**/town.xodr", (route) => route.fulfill({ body: TOWN }));
  const article = `<meta name="viewport" content="width=device-width"><h1>Our test track</h1>${tag}<p>More text`;
  await visitPage(page, "https://docs.test/lens/guide.html", article);
  await expect(viewer.car).toBeVisible();
  const road = (await viewer.picture()).find(asphalt);
  expect(road.length).toBeGreaterThan(2000);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);

  await page.locator("road-lens").evaluate((element) => {
    element.setAttribute("view", "-18.25,-80,0,40,1.5708,0");
  });
  await viewer.picture();
  await viewer.canvas.tap();
  await expect(viewer.inspector.getByRole("heading")).toHaveText("3/2/-1");
  await expect(viewer.value("Width")).toBeInViewport();
  await viewer.picture();
  expect((await boxOf(page.locator(".dot.of-selection"))).y + 20).toBeLessThan((await boxOf(viewer.inspector)).y);
  expect(await overlaps(page.locator(".panel:visible"))).toEqual([]);
  await phone.close();
});

test("a map of 116 MB is moved about in while the rest of it loads", async ({ page, viewer }, info) => {
  const { side, text } = city(116e6, 500);
  writeFileSync(info.outputPath("city.xodr"), text);
  await viewer.visitEmpty();
  const releaseCheck = await holdMessages(page, "checkOn");
  const opening = open(viewer, info.outputPath("city.xodr"), /^city/);
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  await opening;
  const checked = page.getByRole("tab", { name: /Findings \d/ });
  await viewer.press("+", "ArrowRight");
  await expect(page).toHaveURL(/view=-?\d/);
  await expect(checked).toBeHidden();
  await releaseCheck();

  // Market Street South in the eighth town of the twelfth row, where two lanes of 3.5 m lie between cycle lanes.
  const [x, y] = [7 * 500 - 20, 11 * 500 - 70];
  const sight = await Sight.of(viewer, [x, y], { zoom: 2 });
  const edges = sight.edges(asphalt, [[x - 4, x + 4], y]);
  expect([edges[0], edges.at(-1)]).toEqual(about([x - 3.5, x + 3.5], 0.15));
  await sight.expectName([x + 2, y], `${String(11 * side + 7)}-3/2/-1`);
  await expect(checked).toBeVisible({ timeout: 90_000 });

  // The text of so large a map is read from its file.
  await viewer.select("0-3/2/-1");
  await viewer.press("s");
  await expect(viewer.source.locator("mark").first()).toContainText('<lane id="-1"');
  writeFileSync(info.outputPath("city.xodr"), "");
  await expect(viewer.select("300-3/2/-1")).rejects.toThrow("city.xodr has been changed or moved");
});

test("maps are exported for other tools", async ({ page, viewer }, info) => {
  await test.step("a town goes to a game engine, and a lidar scan of it is saved", async () => {
    await viewer.visit("?map=sample-town.xodr#route=3/2/-1+to+3/3/-1");
    await viewer.choose("Share", "Export");
    const glb = await saved(page.getByRole("dialog").getByRole("button", { name: "Export" }));
    const { nodes } = JSON.parse(glb.toString("utf8", 20, 20 + glb.readUInt32LE(12))) as { nodes: { name: string }[] };
    const roads = [...TOWN.matchAll(/<road [^>]*id="(\d+)" junction="-1"/g)].map(([, id = ""]) => `road:${id}`);
    expect(nodes.map(({ name }) => name)).toEqual(expect.arrayContaining([...roads, "junction:100"]));
    await page.keyboard.press("Escape");

    const tab = await viewer.openTab("Drive");
    await expect(cell(tab, "Time")).toHaveText("0.00 s");
    const lidar = tab.getByRole("group", { name: "Lidar" });
    await lidar.getByRole("checkbox").check();
    const scan = await saved(lidar.getByRole("button", { name: "Save the scan" }));
    const header = scan.toString("latin1", 0, scan.indexOf("DATA"));
    const [x = NaN, , z = NaN] = /VIEWPOINT (.*)/.exec(header)?.[1]?.split(" ").map(Number) ?? [];
    expect([x, z]).toEqual(about([-18.25, 1.8], 0.01));
    // 23 of its 32 channels look down steeply enough to meet the ground within range.
    expect(Number(/POINTS (\d+)/.exec(header)?.[1])).toBeGreaterThanOrEqual(23 * 1800);
  });

  await test.step("each export is the command's, for the whole map and for a selection", async () => {
    const byCommand = (extension: string, ...options: string[]) => {
      const output = info.outputPath(`map.${extension}`);
      execFileSync(COMMAND, ["export", "tests/maps/crossroads.xodr", "-o", output, ...options]);
      return readFileSync(output).toString("latin1");
    };
    await viewer.open("crossroads.xodr", { options: "selection=road:1" });
    await expect(viewer.inspector).toBeVisible();
    await viewer.choose("Share", "Export");
    const dialog = page.getByRole("dialog", { name: "Export" });
    const button = (name: string) => dialog.getByRole("button", { name, exact: true });
    const exported = async () => (await saved(button("Export"))).toString("latin1");
    await button(".osm").click();
    expect(await exported()).toBe(byCommand("osm"));
    const projector = await saved(button("Save map_projector_info.yaml"));
    expect(projector.toString()).toBe(readFileSync(info.outputPath("map_projector_info.yaml"), "utf8"));
    await expect(dialog.getByRole("status")).toContainText("as if its origin were at 0, 0");

    await button("The selection").click();
    await dialog.getByLabel("Tolerance").fill("0.05");
    const options = ["--only", "road:1", "--tolerance", "0.05"];
    for (const extension of ["glb", "obj", "json", "xodr"]) {
      await button(`.${extension}`).click();
      expect(await exported()).toBe(byCommand(extension, ...options));
    }

    await button(".geojson").click();
    await expect(dialog).toContainText("not georeferenced");
    await dialog.getByLabel("Latitude").fill("95, 11");
    await button("Export").click();
    await expect(dialog.getByRole("status")).toContainText("the origin must be a latitude and a longitude");
    await dialog.getByLabel("Latitude").fill("48.1 11.5");
    expect(await exported()).toBe(byCommand("geojson", ...options, "--origin", "48.1,11.5"));
  });

  await test.step("a Lanelet2 map becomes OpenDRIVE, as by the command", async () => {
    const output = info.outputPath("fork.xodr");
    execFileSync(COMMAND, ["export", "tests/maps/fork.osm", "-o", output]);
    await viewer.open("fork.osm");
    await viewer.choose("Share", "Export");
    const dialog = page.getByRole("dialog", { name: "Export" });
    await dialog.getByRole("button", { name: ".xodr", exact: true }).click();
    await expect(dialog.getByLabel("Tolerance")).toHaveValue("0.05");
    const file = await saved(dialog.getByRole("button", { name: "Export", exact: true }));
    // The last digits of a sine differ between wasm and the system's library.
    const outline = (text: string) => text.replace(/ (?!id=|value=|type=)\w+="[^"]*"/g, "");
    expect(outline(file.toString())).toBe(outline(readFileSync(output, "utf8")));
  });
});
