import { expect, type Page } from "@playwright/test";
import { test, type Viewer } from "./support/viewer.ts";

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
  await viewer.visitEmpty();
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

const endWorkers = (page: Page) => Promise.allSettled(page.workers().map((worker) => worker.evaluate("close()")));

test("a lost device is replaced, and the view is kept @both", async ({ page, viewer }) => {
  await page.addInitScript(LOSABLE_DEVICES);
  await expectRecovery(viewer, "the graphics device was lost", () => page.evaluate("loseDevice()"));
});

test("a dead worker is replaced, and the view is kept", async ({ page, viewer }) => {
  await expectRecovery(viewer, "the map reader stopped", () => endWorkers(page));
});

test("a fault that keeps coming back ends in a message", async ({ page, viewer }) => {
  await page.addInitScript(LOSABLE_DEVICES);
  await viewer.visit("?map=/maps/ring.xodr");
  for (let loss = 0; loss < 3; loss++) {
    await page.evaluate("loseDevice()");
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  await page.evaluate("loseDevice()");
  await expect(page.getByRole("alert")).toContainText("several times in a minute");
});
