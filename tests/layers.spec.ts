import { readFile } from "node:fs/promises";
import { expect, type Locator } from "@playwright/test";
import { asphalt, type Colour, middle, near, Picture, yellow } from "./support/picture.ts";
import { cell, fixture, test } from "./support/viewer.ts";

/** The colour that a legend gives for a label. */
async function colourOf(legend: Locator, label: string): Promise<Colour> {
  const swatch = legend.getByRole("listitem").filter({ hasText: label }).locator(".swatch");
  const css = await swatch.evaluate((element) => getComputedStyle(element).backgroundColor);
  return near(css.match(/\d+/g)?.map(Number) ?? []);
}

test("lanes are coloured as the legend says, in a saved picture too @both", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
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

test("every colouring has its legend, and changes the lanes", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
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

test("a scale's range is set and shared, and what lies off it is marked", async ({ page, viewer }) => {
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

test("each of the other layers changes the picture, and leaves it as it was", async ({ viewer }) => {
  await viewer.visit("?map=/maps/hill.xodr");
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

test("layers are switched off and on, and the mesh is made finer", async ({ page, viewer }) => {
  await viewer.visitEmpty();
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

test("items are hidden and isolated, and what is hidden cannot be picked", async ({ page, viewer }) => {
  await viewer.visitEmpty();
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
  await viewer.press("Escape");
  expect(await halves()).toEqual([false, true]);
});

test("temporary lanes are listed until they are switched on, which keeps the view", async ({ page, viewer }) => {
  const works = `<lanes layer="temporary"><laneSection s="0" length="100"><center><lane id="0"/></center><right>
    <lane id="-1" type="driving"><width sOffset="0" a="2.5" b="0" c="0" d="0"/></lane></right></laneSection></lanes>`;
  await viewer.visitEmpty();
  await viewer.drop({ "works.xodr": fixture("hill.xodr").replace("</lanes>", `</lanes>${works}`) });
  await expect(page).toHaveTitle("works.xodr · Roadlens");
  const pixel = await viewer.flyAbove("50 -5");
  await expect(cell(await viewer.openTab("Map"), "temporary <lanes>")).toHaveText("1");
  const temporary = (await viewer.openTab("Layers")).getByLabel("Temporary lanes");
  await temporary.click();
  await expect(page.getByText("Opening the map")).toBeHidden();
  await expect(temporary).toBeChecked();
  await page.mouse.click(...pixel(0, 3.75));
  await expect(viewer.value("Width")).toHaveText("2.500 m");
});
