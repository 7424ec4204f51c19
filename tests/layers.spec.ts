import { readFile } from "node:fs/promises";
import { expect, type Locator } from "@playwright/test";
import { card, drag, edited, savedText, startEditing } from "./support/editing.ts";
import type { RoadLens } from "./support/hosts.ts";
import { asphalt, black, type Colour, highlight, middle, near, Picture, signRed, yellow } from "./support/picture.ts";
import { expectStop, expectYield, face, read } from "./support/signs.ts";
import { boxOf, cell, fixture, test, type Viewer } from "./support/viewer.ts";

/** Returns the colour that a legend gives for a label. */
async function colourOf(legend: Locator, label: string): Promise<Colour> {
  const swatch = legend.getByRole("listitem").filter({ hasText: label }).locator(".swatch");
  const css = await swatch.evaluate((element) => getComputedStyle(element).backgroundColor);
  return near(css.match(/\d+/g)?.map(Number) ?? []);
}

const junctionLabel: Colour = (red, green, blue) => red === 105 && green === 65 && blue === 198;

const CROSSROADS = fixture("crossroads.xodr");

const routeBand: Colour = (red, green, blue) => red < 60 && green > 190 && blue > 135 && blue < 190;
const successorArrow: Colour = (red, green, blue) => red < 120 && green > 170 && blue > 220;

/** Opens the fork from above, and gives a function that clicks a point of it. */
async function openFork(viewer: Viewer) {
  await viewer.page.setViewportSize({ width: 1000, height: 1000 });
  await viewer.openFromAbove("fork.osm");
  const road = (await viewer.picture()).find(asphalt);
  const east = road.reduce((most, { x }) => Math.max(most, x), 0);
  const lastLane = road.filter(({ x }) => x === east - 20).map(({ y }) => y);
  const [axis, pixelsPerMetre] = [(Math.min(...lastLane) + Math.max(...lastLane)) / 2, (east - 500) / 50];
  return (x: number, y: number) =>
    viewer.page.mouse.click(east + (x - 100) * pixelsPerMetre, axis - y * pixelsPerMetre);
}

test("maps are coloured, pictured, routed and mended @both", async ({ page, viewer }) => {
  await test.step("lanes are coloured as the legend says, in a saved picture too", async () => {
    await viewer.open("hill.xodr");
    const pixel = await viewer.flyAbove("70 -3");
    await viewer.press("Escape");
    const chooser = (await viewer.openTab("Layers")).getByLabel("Colour by");
    await chooser.selectOption("Speed limit");
    const legend = page.getByRole("region", { name: "Legend" });
    await expect(legend.getByRole("listitem")).toHaveText(["30 km/h", "50 km/h", "None"]);
    const [picture, [change]] = [await viewer.picture(), pixel(0, 0)];
    const [slow, fast] = [picture.find(await colourOf(legend, "30")), picture.find(await colourOf(legend, "50"))];
    expect(middle(slow).x).toBeCloseTo((change + 1000) / 2, -2);
    expect(middle(fast).x).toBeCloseTo(change / 2, -2);

    await chooser.selectOption("Height");
    await expect(legend).toContainText(/Height, m\s+0\s+5\s+10/);
    await viewer.picture();
    const [download] = await Promise.all([page.waitForEvent("download"), viewer.press("x")]);
    // The scale starts in a dark violet that no lane in view has.
    const violet = Picture.read(await readFile(await download.path())).find(near([68, 1, 84]));
    expect(violet.length).toBeGreaterThan(30);
    expect(violet.filter(({ x, y }) => x > 100 || y < 450)).toEqual([]);
  });

  await test.step("a picture is saved with its labels and without the controls", async () => {
    await viewer.open("hill.xodr");
    await viewer.press("l");
    const label = page.locator(".label").getByText("J 7");
    await expect(label).toBeVisible();
    const shown = await viewer.picture();
    const [download] = await Promise.all([page.waitForEvent("download"), viewer.choose("Share", "Save a picture")]);
    expect(download.suggestedFilename()).toBe("hill.png");
    const saved = Picture.read(await readFile(await download.path()));
    expect([saved.image.width, saved.image.height]).toEqual([1000, 600]);
    expect(saved.find(asphalt).length / shown.find(asphalt).length).toBeCloseTo(1, 1);
    const { x, y, width, height } = await boxOf(label);
    const inLabel = saved
      .find(junctionLabel)
      .filter((at) => Math.hypot(at.x - x - width / 2, at.y - y - height / 2) < width);
    expect(inLabel.length / (width * height)).toBeGreaterThan(0.6);
    expect(inLabel.length / (width * height)).toBeLessThan(0.95);
    // Its scale bar is all that it has more.
    expect(saved.differences(shown)).toBeLessThan(2500);
  });

  await test.step("signs of the United States have their shapes and words", async () => {
    await viewer.open("signs.xodr");
    const sight = await face(viewer, 10);
    expectStop(sight, 8.8);
    expectYield(sight, 10);

    // SPEED, LIMIT and 80.
    expect(read(sight, black, 11.2, 0.42, [1.75, 1.94])).toEqual([0, 1, 0, 0, 1]);
    expect(read(sight, black, 11.2, 0.42, [1.55, 1.75])).toEqual([0, 0, 0, 0, 0]);
    expect(read(sight, black, 11.2, 0.42, [1.08, 1.54])).toEqual([2, 1]);
    expect(sight.edges(signRed, [[10.6, 11.8], 10, 1.5])).toEqual([]);
    await sight.expectName([11.2, 10, 1.5], "signal:us-speed");
  });

  await test.step("a broken link is repaired by dragging, and only that link changes in the file", async () => {
    const [ahead, back] = ['<successor id="-1"/>', '<predecessor id="-1"/>'];
    const whole = CROSSROADS.replace(
      `<link>${ahead}`,
      `<link>\n              ${ahead}\n              <!-- à revoir -->\n            `,
    )
      .replace(`<link>${ahead}`, `<link>${back}${ahead}`)
      .replace(
        '<successor elementType="road" elementId="3"',
        '<predecessor elementType="road" elementId="1" contactPoint="end"/>$&',
      )
      .replaceAll("\n", "\r\n");
    const broken = whole.replace(/\s+<successor id="-1"\/>/, "").replace(back, "");
    await startEditing(viewer, "broken.xodr", broken, "1/0/-1");
    await page.evaluate(`document.querySelector("road-lens").route("1/0/-1", "3/0/-1")`);
    const route = page.getByRole("region", { name: "Route" });
    await expect(route).toContainText("No route");
    const findings = await viewer.openTab("Findings");
    await expect(findings).toContainText(/2 errors.*1 warning.*Dead end/s);
    await viewer.searchFromAbove("-8, 0");

    await drag(page.getByTitle("Drag the end"), 3.5 * (await viewer.pixelsPerMetre()), 0);
    await expect(page.getByText("Connect to 2/0/-1")).toBeVisible();
    await edited(viewer, () => page.mouse.up());
    await expect(route).toContainText("70.0 m over 3 lanes");
    await expect(findings).toContainText("1 warning");
    await expect(findings).not.toContainText("Dead end");
    await expect(card(page).getByRole("status")).toHaveText("Unsaved edits");
    expect(await savedText(page)).toBe(whole);
    await expect(card(page).getByRole("status")).toHaveText("Nothing to save");
  });

  await test.step("a Lanelet2 map is inspected and routed", async () => {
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
      // The inspector may have pushed the map aside.
      await viewer.press("Escape", "f");
      await viewer.picture();
      await viewer.choose("Inspect", "Plan a route");
      await click(20, 1);
      await expect(route).toContainText("Pick the lane to end on");
      await click(goal, -1);
    };
    await plan(70);
    await expect(route.getByRole("status")).toHaveText("80.0 m over 2 lanes");
    await expect(route.locator(".lane")).toHaveText(["101", "102"]);
    expect((await viewer.picture()).find(routeBand).length).toBeGreaterThan(5000);
    await plan(92);
    await expect(route).toContainText(
      "No route to 104. The nearest way runs 80.0 m over 2 lanes, and ends 5.0 m short.",
    );
    await route.getByRole("button", { name: "Clear" }).click();
    expect((await viewer.picture()).find(routeBand)).toEqual([]);
  });
});

test("colourings, layers and items are switched", async ({ page, viewer }) => {
  await test.step("every colouring has its legend, and changes the lanes", async () => {
    await viewer.open("hill.xodr");
    await viewer.press("t", "f");
    const chooser = (await viewer.openTab("Layers")).getByLabel("Colour by");
    const legend = page.getByRole("region", { name: "Legend" });
    const plain = await viewer.picture();
    const legends = {
      "Lane type": /Lane type\s+Driving/,
      Curvature: /Curvature of the lane centre, 1\/m\s+0.00/,
      Radius: /Radius of the lane centre, m/,
      Width: /Width, m\s+4\s+5\s+6/,
      Slope: /Slope, %\s+0\s+5\s+10/,
      Direction: /With s\s*Against s/,
      Junction: /In no junction/,
      Road: /Road\s+7 colours in turn/,
    };
    for (const [label, text] of Object.entries(legends)) {
      await chooser.selectOption({ label });
      await expect(legend).toContainText(text);
      expect((await viewer.picture()).find(asphalt).length, label).toBeLessThan(plain.find(asphalt).length / 10);
    }
  });

  await test.step("each of the other layers changes the picture, and leaves it as it was", async () => {
    await viewer.open("hill.xodr");
    await viewer.flyAbove("100 -3");
    await viewer.press("Escape");
    const [layers, plain] = [await viewer.openTab("Layers"), await viewer.picture()];
    for (const name of ["Junctions", "Signals", "Grid", "Lane centres", "Junction outlines"]) {
      const box = layers.getByRole("checkbox", { name, exact: true });
      await box.click();
      expect((await viewer.picture()).image.data.equals(plain.image.data), name).toBe(false);
      await box.click();
      expect((await viewer.picture()).differences(plain), name).toBe(0);
    }
  });

  await test.step("items are hidden and isolated, and what is hidden cannot be picked", async () => {
    await viewer.openFromAbove("ring.xodr");
    const east = await viewer.eastOfCentre();
    const halves = async () => {
      const road = (await viewer.picture()).find(asphalt);
      return [-1, 1].map((side) => road.filter(({ x }) => (x - 500) * side > 60).length > 5000);
    };
    await viewer.press("l");
    const row = (await viewer.openTab("Elements")).getByRole("treeitem", { name: "road:1" });
    await row.hover();
    await row.getByRole("button", { name: "Hide" }).click();
    await expect(page.getByRole("region", { name: "Hidden" })).toContainText("road:1 hidden");
    expect(await halves()).toEqual([true, false]);
    await expect(page.locator(".label.of-road")).toHaveText(["2 West"]);
    await page.mouse.click(east.x, east.y);
    await viewer.press("l");
    await viewer.picture();
    await expect(viewer.inspector).toBeHidden();

    await page.getByRole("button", { name: "Show all" }).click();
    expect(await halves()).toEqual([true, true]);
    await page.mouse.click(east.x, east.y);
    await viewer.inspector.getByRole("button", { name: "Isolate" }).click();
    // The inspector has pushed the map aside, so it is fitted again with no panel open.
    await viewer.press("Escape", "1", "f");
    expect(await halves()).toEqual([false, true]);
  });

  await test.step("temporary lanes are listed until they are switched on, which keeps the view", async () => {
    const works = `<lanes layer="temporary"><laneSection s="0" length="100"><center><lane id="0"/></center><right>
    <lane id="-1" type="driving"><width sOffset="0" a="2.5" b="0" c="0" d="0"/></lane></right></laneSection></lanes>`;
    await viewer.open("works.xodr", { text: fixture("hill.xodr").replace("</lanes>", `</lanes>${works}`) });
    const pixel = await viewer.flyAbove("50 -5");
    await expect(cell(await viewer.openTab("Map"), "temporary <lanes>")).toHaveText("1");
    const temporary = (await viewer.openTab("Layers")).getByLabel("Temporary lanes");
    await temporary.click();
    await expect(page.getByText("Opening the map")).toHaveCount(0);
    await expect(temporary).toBeChecked();
    await page.mouse.click(...pixel(0, 3.75));
    await expect(viewer.value("Width")).toHaveText("2.500 m");
  });

  await test.step("layers are switched off and on, and the mesh is made finer", async () => {
    await viewer.openFromAbove("ring.xodr");
    expect((await viewer.picture()).find(yellow).length).toBeGreaterThan(1000);
    const layers = await viewer.openTab("Layers");
    await layers.getByLabel("Markings").uncheck();
    expect((await viewer.picture()).find(yellow)).toEqual([]);
    await layers.getByRole("checkbox", { name: "Lanes" }).uncheck();
    await layers.getByLabel("Reference lines").check();
    const picture = await viewer.picture();
    expect(picture.find(asphalt).length).toBeLessThan(200);
    const arc = picture.find(await colourOf(page.getByRole("region", { name: "Legend" }), "Arc"));
    expect(arc.length).toBeGreaterThan(500);
    expect(middle(arc).x).toBeCloseTo(500, -2);

    await layers.getByLabel("Reference lines").uncheck();
    await layers.getByRole("checkbox", { name: "Lanes" }).check();
    const plain = await viewer.picture();
    await layers.getByLabel("Wireframe").check();
    await viewer.press("-", "-", "-");
    const wireframe = async (detail: string) => {
      await layers.getByLabel("Mesh detail").selectOption(detail);
      return viewer.picture();
    };
    expect(plain.find(asphalt).length).toBeGreaterThan(50_000);
    expect((await wireframe("Finest")).differences(await wireframe("Coarse"))).toBeGreaterThan(200);
  });

  await test.step("a scale's range is set and shared, and what lies off it is marked", async () => {
    await viewer.leave();
    await viewer.visit("?map=/maps/hill.xodr#view=top&colouring=width");
    const [layers, legend] = [await viewer.openTab("Layers"), page.getByRole("region", { name: "Legend" })];
    await layers.getByLabel("Scale from").fill("5");
    await layers.getByLabel("Scale to").click();
    await expect(page).toHaveURL(/colouring=width\+5\+to\+6$/);
    await page.evaluate("localStorage.clear()");
    await page.reload();
    await expect(legend).toContainText(/5\s+5.5\s+6\s*Under 5, down to 4/);
    expect((await viewer.picture()).find(await colourOf(legend, "Under")).length).toBeGreaterThan(500);
    await viewer.press("b");
    await expect(legend).toContainText(/Slope, %\s+0\s+5\s+10/);
  });

  await test.step("a light shows the lanes that it governs, and arrows can be switched on", async () => {
    const click = await openFork(viewer);
    await viewer.press("a");
    await expect.poll(async () => (await viewer.picture()).find(successorArrow).length).toBeGreaterThan(30);
    await click(41, -6);
    await expect(viewer.value("maker")).toHaveText("<b>Acme</b>");
    expect((await viewer.picture()).find(highlight).length).toBeGreaterThan(15_000);
    await viewer.value("Governs").getByRole("button", { name: "101" }).click();
    await expect(viewer.value("Under traffic_light")).toHaveText("signal:200");
  });

  await test.step("a projector file joins the open map, and positions can be looked up", async () => {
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
});
