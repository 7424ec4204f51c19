import { expect } from "@playwright/test";
import { asphalt, carPaint, middle } from "./support/picture.ts";
import { test } from "./support/viewer.ts";

test.beforeEach(async ({ viewer }) => {
  await viewer.visitEmpty();
  await viewer.openFromAbove("ring.xodr");
});

test("a click pins a lane, and its links lead on", async ({ page, viewer }) => {
  const { x, y } = await viewer.eastOfCentre();
  await page.mouse.click(x, y);
  await expect(viewer.inspector.getByRole("button", { name: "Deselect" })).toBeVisible();
  await page.mouse.move(500, 300);
  await viewer.value("Successors").getByRole("button", { name: "2/0/-1" }).click();
  await expect(viewer.value("Road")).toHaveText("2 · West");
  await viewer.press("Escape");
  await expect(viewer.inspector).toBeHidden();
});

test("the wheel zooms to the cursor, a drag pans and a right drag orbits", async ({ page, viewer }) => {
  const { x, y } = await viewer.eastOfCentre();
  const area = (await viewer.picture()).find(asphalt).length;
  await page.mouse.move(x, y);
  const east = await viewer.number("x");
  await page.mouse.wheel(0, 315);
  await page.mouse.down();
  await page.mouse.move(x - 200, y + 50);
  await page.mouse.up();
  await viewer.picture();
  expect(await viewer.number("x")).toBeCloseTo(east, 2);
  await page.mouse.move(5, 300);
  expect((await viewer.picture()).find(asphalt).length / area).toBeCloseTo(1 / 4, 1);

  const topView = page.getByRole("button", { name: "Top view" });
  await expect(topView).toHaveAttribute("aria-pressed", "true");
  await page.mouse.down({ button: "right" });
  await page.mouse.move(5, 150);
  await page.mouse.up({ button: "right" });
  await expect(topView).toHaveAttribute("aria-pressed", "false");
});

test("two fingers pinch and a tap pins", async ({ page, viewer }) => {
  const before = await viewer.eastOfCentre();
  const device = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...xs: number[]) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
  await touch("touchStart", 280, 720);
  for (let gap = 200; gap >= 100; gap -= 20) await touch("touchMove", 500 - gap, 500 + gap);
  await touch("touchEnd");
  const after = await viewer.eastOfCentre();
  expect((after.x - 500) / (before.x - 500)).toBeCloseTo(100 / 220, 1);
  await touch("touchStart", after.x);
  await touch("touchEnd");
  await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
});

test("the camera follows the car, which can be sped up and paused", async ({ viewer }) => {
  await viewer.car.getByRole("combobox").selectOption("4");
  await viewer.press("c", "Space");
  await expect(viewer.car).toContainText("2/0/-1");
  await expect(viewer.car).toContainText("1/0/-1");
  await viewer.car.getByRole("button", { name: "Pause" }).click();
  const car = (await viewer.picture()).find(carPaint);
  expect(car.length).toBeGreaterThan(2000);
  expect(Math.abs(middle(car).x - 500)).toBeLessThan(20);
});
