import { expect } from "@playwright/test";
import { asphalt, BARE_CANVAS, carPaint, highlight, middle, Picture, yellow } from "./support/picture.ts";
import { test } from "./support/viewer.ts";

test("maps are drawn on either back end @both", async ({ page, viewer, newViewer }, { project }) => {
  await test.step("a dropped map is drawn, inspected and driven", async () => {
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await viewer.visit();
    await viewer.dropFromAbove("ring.xodr");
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

  // This picture is our own output: it shows that the look has not changed, not that it is right.
  await test.step("the street picture keeps its look", async () => {
    await viewer.open("street.xodr");
    await viewer.flyAbove("44 -2");
    await viewer.press("Escape");
    await viewer.orbit(8, 9);
    await viewer.picture();
    const picture = await page.screenshot({ style: BARE_CANVAS, clip: { x: 250, y: 130, width: 500, height: 320 } });
    expect(picture).toMatchSnapshot("street.png", { threshold: 0.08, maxDiffPixelRatio: 0.003 });
  });

  await test.step("a dense screen is drawn pixel for pixel", async () => {
    const viewer = await newViewer({ deviceScaleFactor: 2, viewport: { width: 400, height: 300 } });
    await viewer.visit();
    await viewer.picture();
    const drawnWidth = async (canvas: HTMLCanvasElement) => (await createImageBitmap(canvas)).width;
    expect(await viewer.canvas.evaluate(drawnWidth)).toBe(800);
  });
});
