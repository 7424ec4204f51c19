import { expect } from "@playwright/test";
import { asphalt, carPaint, highlight, middle, Picture, yellow } from "./support/picture.ts";
import { fixture, test } from "./support/viewer.ts";

test("a dropped map is drawn, inspected and driven @both", async ({ page, viewer }, { project }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await viewer.visit();
  await viewer.openFromAbove("ring.xodr");
  await expect(page.locator("road-lens")).toHaveJSProperty("backend", project.name);
  expect(requests.some((address) => address.includes("view-webgl"))).toBe(project.name === "webgl2");

  const picture = await viewer.picture();
  const road = picture.find(asphalt);
  const pixelsPerMetre = road.reduce((right, { x }) => Math.max(right, x - 499), 0) / 33;
  expect(road.length / pixelsPerMetre ** 2 / (Math.PI * (33 ** 2 - 25.3 ** 2))).toBeCloseTo(1, 1);
  expect(picture.find(yellow).length / pixelsPerMetre ** 2 / (2 * Math.PI * 25 * 0.6)).toBeGreaterThan(0.75);

  await page.mouse.move(500 + 29 * pixelsPerMetre, 300);
  await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
  await expect(viewer.value("Road")).toHaveText("1 · East");
  await expect(viewer.value("Width")).toHaveText("8.000 m");
  await expect(viewer.value("Curvature", 1)).toHaveText("0.040000 /m");
  await expect(viewer.value("Radius", 2)).toHaveText("29.00 m left");
  await expect(viewer.value("Speed limit")).toHaveText(/^30 km\/h, from the .* <speed>/);
  expect(Math.abs((await viewer.number("s")) - (25 * Math.PI) / 2)).toBeLessThan(0.3);
  expect(Math.abs((await viewer.number("t")) + 4)).toBeLessThan(0.3);
  expect((await viewer.picture()).find(highlight).length).toBeGreaterThan(road.length * 0.4);

  const parked = middle(picture.find(carPaint));
  await viewer.press("Space");
  const distanceDriven = async () => {
    const { x, y } = middle((await Picture.of(viewer.canvas)).find(carPaint));
    expect(Math.abs(Math.hypot(x - 500, y - 300) / pixelsPerMetre - 29)).toBeLessThan(1.5);
    return Math.hypot(x - parked.x, y - parked.y) / pixelsPerMetre;
  };
  await expect.poll(distanceDriven).toBeGreaterThan(10);
});

test("a map 10,000 km from its origin looks the same @both", async ({ viewer }) => {
  const closeUp = async (name: string, text: string) => {
    await viewer.openFromAbove(name, text);
    await viewer.picture();
    await viewer.press("ArrowRight", "ArrowRight", "ArrowRight", "+", "+", "+", "+");
    return viewer.picture();
  };
  await viewer.visitEmpty();
  const ring = fixture("ring.xodr");
  const near = await closeUp("near.xodr", ring);
  const move = (_: string, y: string) => `x="1e7" y="${String(Number(y) - 1e7)}"`;
  const far = await closeUp("far.xodr", ring.replace(/x="0" y="(.*?)"/g, move));
  expect(near.find(yellow).length).toBeGreaterThan(1000);
  expect(far.differences(near)).toBeLessThan(50);
});

test("a map that opens from afar is exact close up @both", async ({ viewer }) => {
  const ring = fixture("ring.xodr");
  const [east = ""] = /<road [^]*?<\/road>/.exec(ring) ?? [];
  const distant = east.replace('id="1"', 'id="3"').replace('x="0"', 'x="20000"');
  await viewer.visitEmpty();
  await viewer.openFromAbove("wide.xodr", ring.replace("</OpenDRIVE>", `${distant}</OpenDRIVE>`));
  await viewer.select("1/0/-1");
  await viewer.press("z");
  await viewer.picture();
  // The fit has made room for the inspector, which leaves the ring's other half at the edge.
  await viewer.press("Escape", "ArrowLeft", "ArrowLeft");
  const line = (await viewer.picture()).find(yellow);
  const centre = middle(line);
  const radii = line.map(({ x, y }) => Math.hypot(x - centre.x, y - centre.y));
  const [inner, outer] = [Math.min(...radii), Math.max(...radii)];
  // The line is 0.6 m wide, on a circle of 25 m.
  expect(inner).toBeGreaterThan(100);
  expect(outer - inner).toBeLessThan((outer * 0.6) / 25.3 + 1.5);
});

test("the first visit shows the sample town with its car driving", async ({ page, viewer }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await viewer.visit();
  await expect(page.getByText("It stays on your machine.")).toBeVisible();
  await expect(viewer.car).toContainText(/[1-9]\d km\/h/);
  expect((await Picture.of(viewer.canvas)).find(asphalt).length).toBeGreaterThan(2000);
});

test("a browser with neither API is told so", async ({ page, viewer }) => {
  await page.addInitScript("delete Navigator.prototype.gpu; OffscreenCanvas.prototype.getContext = () => null");
  await page.goto(viewer.address);
  await expect(page.getByRole("alert")).toContainText("neither WebGPU nor WebGL2");
});

test.describe(() => {
  test.use({ deviceScaleFactor: 2, viewport: { width: 400, height: 300 } });

  test("a dense screen is drawn pixel for pixel @both", async ({ viewer }) => {
    await viewer.visit();
    await viewer.picture();
    const drawnWidth = async (canvas: HTMLCanvasElement) => (await createImageBitmap(canvas)).width;
    expect(await viewer.canvas.evaluate(drawnWidth)).toBe(800);
  });
});
