import { mkdir, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { asphalt, type Colour, highlight, paint } from "./support/picture.ts";
import { about, Sight } from "./support/sight.ts";
import { fixture, test, type Viewer } from "./support/viewer.ts";

type RoadLens = HTMLElementTagNameMap["road-lens"];

const routeBand: Colour = (red, green, blue) => red < 60 && green > 190 && blue > 135 && blue < 190;
const successorArrow: Colour = (red, green, blue) => red < 120 && green > 170 && blue > 220;

/** Opens the fork from above, and gives a function that clicks a point of it. */
async function openFork(viewer: Viewer) {
  await viewer.page.setViewportSize({ width: 1000, height: 1000 });
  await viewer.visitEmpty();
  await viewer.openFromAbove("fork.osm");
  const road = (await viewer.picture()).find(asphalt);
  const east = road.reduce((most, { x }) => Math.max(most, x), 0);
  const lastLane = road.filter(({ x }) => x === east - 20).map(({ y }) => y);
  const [axis, pixelsPerMetre] = [(Math.min(...lastLane) + Math.max(...lastLane)) / 2, (east - 500) / 50];
  return (x: number, y: number) =>
    viewer.page.mouse.click(east + (x - 100) * pixelsPerMetre, axis - y * pixelsPerMetre);
}

test("a dropped Lanelet2 map is inspected and routed @both", async ({ page, viewer }) => {
  const click = await openFork(viewer);
  await expect(page.getByText("From local_x and local_y")).toBeVisible();
  await click(20, 1);
  await expect(viewer.inspector.getByRole("heading")).toHaveText("101");
  await expect(viewer.value("Width")).toHaveText("8.000 m");
  await expect(viewer.value("Speed limit")).toHaveText(/^30 km\/h, from its speed_limit tag/);
  await expect(viewer.value("surveyed")).toHaveText("2024");
  await expect(viewer.inspector).toContainText("estimated from points");

  const route = page.getByRole("region", { name: "Route" });
  const plan = async (goal: number) => {
    await page.getByRole("button", { name: "Plan a route" }).click();
    await click(20, 1);
    await expect(route).toContainText("Pick the lane to end on");
    await click(goal, -1);
  };
  await plan(70);
  await expect(route.getByRole("status")).toHaveText("80.0 m over 2 lanes");
  await expect(route.locator(".lane")).toHaveText(["101", "102"]);
  expect((await viewer.picture()).find(routeBand).length).toBeGreaterThan(5000);
  await plan(92);
  await expect(route).toContainText("No route to 104. The nearest way runs 80.0 m over 2 lanes, and ends 5.0 m short.");
  await route.getByRole("button", { name: "Clear" }).click();
  expect((await viewer.picture()).find(routeBand)).toEqual([]);
});

test("a light shows the lanes that it governs, and arrows can be switched on", async ({ viewer }) => {
  const click = await openFork(viewer);
  await viewer.press("a");
  await expect.poll(async () => (await viewer.picture()).find(successorArrow).length).toBeGreaterThan(30);
  await click(41, -6);
  await expect(viewer.value("maker")).toHaveText("<b>Acme</b>");
  expect((await viewer.picture()).find(highlight).length).toBeGreaterThan(15_000);
  await viewer.value("Governs").getByRole("button", { name: "101" }).click();
  await expect(viewer.value("Under traffic_light")).toHaveText("signal:200");
});

test("a projector file joins the open map, and positions can be looked up", async ({ page, viewer }) => {
  await openFork(viewer);
  await viewer.drop({ "map_projector_info.yaml": "projector_type: MGRS\nmgrs_grid: 54SUE" });
  await expect(page.getByText("MGRS 54SUE")).toBeVisible();
  await expect(page).toHaveTitle("fork.osm · Roadlens");
  for (const text of ["10 1", "x: 10,0; y: 1", "(10.0, 1.0, 0)", "10,1"]) {
    await viewer.press("Escape");
    await expect(viewer.inspector).toBeHidden();
    await viewer.search(text);
    await expect(viewer.value("Lat, lon")).toHaveText("35.2231359, 138.8025679");
  }
  const ask = (element: RoadLens) => Promise.all([element.locate(10, 1), element.route("101", "102")]);
  expect(await page.locator("road-lens").evaluate(ask)).toMatchObject([
    { lanes: [{ id: "101", s: 10, t: 1 }] },
    { lanes: ["101", "102"], length: 80 },
  ]);
});

test("a dropped folder opens the map in its subfolder, and no backup", async ({ page, viewer }, info) => {
  const folder = info.outputPath("town");
  for (const [inner, map] of [
    ["maps", "fork.osm"],
    ["backup", "symbols.osm"],
    [".ipynb_checkpoints", "symbols.osm"],
  ] as const) {
    await mkdir(`${folder}/${inner}`, { recursive: true });
    await writeFile(`${folder}/${inner}/${map}`, fixture(map));
  }
  await writeFile(`${folder}/pointcloud_map.pcd`, "VERSION 0.7");
  await viewer.visitEmpty();
  const device = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await device.send("Input.dispatchDragEvent", {
      type,
      x: 500,
      y: 300,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await expect(page).toHaveTitle("fork.osm · Roadlens");
});

test("arrows and speeds are painted from their first node to their second", async ({ viewer }) => {
  await viewer.visit("?map=/maps/symbols.osm");
  const sight = await Sight.of(viewer, [0, 6], { zoom: 3 });
  /** The west and east ends of the paint on a line across an arrow. */
  const across = (x: number, y: number) => {
    const edges = sight.edges(paint, [[x - 0.9, x + 0.9], y]);
    return { west: edges[0] ?? NaN, east: edges.at(-1) ?? NaN };
  };
  const width = (x: number, y: number) => across(x, y).east - across(x, y).west;

  // A head is wider than a shaft, and is at the second node.
  for (const [x, tail, head] of [
    [-4, 4.4, 6.6],
    [0, 6.6, 4.4],
  ] as const) {
    expect(sight.edges(paint, [x, [2, 9]])).toEqual(about([3, 8], 0.25));
    expect(width(x, head)).toBeGreaterThan(2 * width(x, tail));
  }
  const [leftShaft, rightShaft] = [across(-6, 3.5), across(-2, 3.5)];
  expect(across(-6, 7.4).west).toBeLessThan(leftShaft.west - 0.5);
  expect(across(-6, 7.4).east).toBeLessThan(leftShaft.west);
  expect(across(-2, 5.1).east).toBeGreaterThan(rightShaft.east + 0.5);
  expect(width(-2, 6.6)).toBeGreaterThan(2 * width(-2, 3.5));
  await sight.expectName([-4, 5], "way:112");

  // 30, as a driver reads it.
  expect(sight.holesOfLetters(paint, [1.2, 2.5], [3.8, 7.5])).toEqual([0, 1]);
  expect(sight.edges(paint, [3, [2, 9]]).filter((_, index) => index % 3 === 0)).toEqual(about([3, 7], 0.05));
  await sight.expectName([2.5, 5], "way:115");
  await expect(viewer.value("Type")).toHaveText("symbol 30");

  // More than two nodes are an outline.
  expect(sight.edges(paint, [[4.5, 7.5], 5.5])).toEqual(about([5.44, 5.56, 6.44, 6.56], 0.04));
});
