// What the benchmark does with the app.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BAKED_FOLDER } from "../maps.ts";
import { median } from "../results.ts";
import type { Tab } from "../tab.ts";

const FRAMES = 5;
/** A step that came sooner after another would be part of a movement, and so be drawn with fewer pixels first. */
const STEP_PAUSE_MS = 500;
const ORBIT_MS = 2000;
const CACHE_NAME = "roadlens-pictures";
const CACHE_WAIT_MS = 10_000;
const CANCEL_AFTER_MS = 1000;
const DRIVING_MS = 10_000;
const PICK_WAIT_MS = 20_000;

/** Until the sample town is shown and all is quiet. */
export async function start(tab: Tab): Promise<void> {
  await tab.page.getByRole("region", { name: "Car" }).waitFor();
  await tab.quiet();
}

/** A very large map has no car until one is asked for. */
export async function startCar(tab: Tab): Promise<void> {
  await tab.page.getByRole("tab", { name: "Drive" }).click();
  await tab.page.getByRole("button", { name: "Start a car" }).click();
  await start(tab);
}

/** Milliseconds from the file to the first roads on screen, and to the whole map. */
export async function load(tab: Tab, path: string): Promise<[roads: number, whole: number]> {
  await tab.offer(path);
  return tab.page.evaluate(() => probe.timeLoad(probe.file()));
}

/** All at once, so that the views on the way are not drawn. */
async function press({ page }: Tab, steps: Record<string, number>): Promise<void> {
  const keys = Object.entries(steps).flatMap(([key, count]) => Array<string>(count).fill(key));
  await page.getByRole("application").evaluate(async (canvas, keys) => {
    for (const key of keys) {
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: key.startsWith("Arrow"), bubbles: true }));
    }
    await probe.settle();
  }, keys);
}

/** Looks north at a place, given as "x y", from 45 m away. */
export async function flyTo(tab: Tab, place: string): Promise<void> {
  const box = tab.page.getByRole("searchbox");
  await box.fill(place);
  await box.press("Enter");
  await tab.page.getByRole("region", { name: "Inspector" }).waitFor();
  await press(tab, {});
  await press(tab, { Escape: 1 });
}

/** From `flyTo`, to about where the camera is behind the car: 20 m away and 14 degrees above the road. */
export const lowerToStreet = (tab: Tab) => press(tab, { "+": 2, ArrowUp: 5 });

/** From the street, to 500 m away and as flat as the camera goes. */
export const faceHorizon = (tab: Tab) => press(tab, { "-": 8, ArrowUp: 5 });

/** The median of some frames, in milliseconds, with the camera turning to and fro between two views that are refined. */
export async function timeFrames(tab: Tab): Promise<number> {
  await press(tab, { ArrowLeft: 1 });
  const times = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    await tab.page.waitForTimeout(STEP_PAUSE_MS);
    const time = await tab.page.evaluate(
      async (isRight) => {
        const before = probe.frames.length;
        const time = await probe.timeFrame(isRight ? "ArrowRight" : "ArrowLeft");
        if (probe.frames.length === before) throw new Error("a key drew no frame");
        await probe.settle();
        return time;
      },
      frame % 2 === 0,
    );
    times.push(time);
  }
  return median(times);
}

/** The median of some frames in the midst of a movement, in milliseconds. */
export async function timeMovingFrames(tab: Tab): Promise<number> {
  const times = await tab.page.evaluate((count) => probe.timeMovingFrames(count), 4 * FRAMES);
  await press(tab, {});
  return median(times.slice(2 * FRAMES));
}

/** The mean time of a frame, in milliseconds, while the camera circles. A first round loads the tiles on its way. */
export async function timeOrbit(tab: Tab): Promise<number> {
  const orbit = () => tab.page.evaluate((milliseconds) => probe.timeOrbit(milliseconds), ORBIT_MS);
  await orbit();
  await press(tab, {});
  return orbit();
}

/** Milliseconds until a new speed limit of a lane is on screen, in the view of the whole map. */
export async function edit(tab: Tab, lane: string): Promise<number> {
  const { page } = tab;
  await page.getByRole("application").press("e");
  await page
    .locator("road-lens")
    .evaluate((viewer: HTMLElementTagNameMap["road-lens"], lane) => viewer.select(lane), lane);
  const field = page.getByRole("region", { name: "Inspector" }).getByLabel("Speed limit");
  await field.fill("17");
  await tab.quiet();
  const [time] = await Promise.all([page.evaluate(() => probe.timeEdit()), field.press("Enter")]);
  return time;
}

/** Opens a baked map in a frame's page with an empty cache. Sizes count code as gzipped, and end with the first picture. */
export async function openBaked(tab: Tab, manifest: string) {
  const { page } = tab;
  await tab.quiet();
  const paths: string[] = [];
  page.context().on("response", (response) => response.ok() && paths.push(new URL(response.url()).pathname));
  // An event named "load" does not pass through the window.
  await page.addInitScript(
    `document.addEventListener("load", ({ detail }) => detail && (window.timing ??= probe.timePicture()), true)`,
  );
  await page.goto(new URL(`embed.html?map=/baked/${manifest}#car=none`, page.url()).href);
  while (!(await page.evaluate("'timing' in window"))) await page.waitForTimeout(100);
  const time = await page.evaluate<number>("window.timing");
  const filesIn = (prefix: string, folder: string) =>
    paths
      .filter((path) => path.startsWith(prefix))
      .map((path) => readFileSync(join(folder, path.slice(prefix.length))));
  const sum = (files: Buffer[]) => files.reduce((sum, { length }) => sum + length, 0);
  const code = sum(filesIn("/roadlens/", "dist").map((file) => gzipSync(file)));
  return { time, code, bytes: code + sum(filesIn("/baked/", BAKED_FOLDER)) };
}

/** Selects what is in the middle of the picture, and rejects if that is nothing. */
export async function pick(tab: Tab): Promise<void> {
  await press(tab, { Enter: 1 });
  await tab.page.getByRole("region", { name: "Inspector" }).waitFor({ timeout: PICK_WAIT_MS });
}

/** Milliseconds from a press on Cancel until the load has given up. */
export async function cancelLoad(tab: Tab, path: string): Promise<number> {
  await tab.offer(path);
  const cancelling = tab.page.evaluate(async () => {
    let pressed = NaN;
    addEventListener("click", ({ timeStamp }) => (pressed = timeStamp), { capture: true });
    const [outcome] = await Promise.allSettled([probe.timeLoad(probe.file())]);
    if (outcome.status === "fulfilled") throw new Error("the load was not cancelled");
    if ((outcome.reason as Error).name !== "AbortError") throw outcome.reason;
    return performance.now() - pressed;
  });
  const button = tab.page.getByRole("button", { name: "Cancel" });
  const [time] = await Promise.all([cancelling, tab.page.waitForTimeout(CANCEL_AFTER_MS).then(() => button.click())]);
  return time;
}

/** The longest task, in milliseconds, while the camera follows a car with a lidar through traffic. */
export async function driveWithLidar(tab: Tab, cars: number): Promise<number> {
  const { page } = tab;
  await page.getByRole("tab", { name: "Drive" }).click();
  await page.getByLabel("Cars").fill(String(cars));
  await page.getByLabel("Cars").press("Enter");
  await page.getByRole("checkbox", { name: "Lidar" }).check();
  await press(tab, { c: 1 });
  const start = await page.evaluate(() => performance.now());
  await page.getByRole("button", { name: "Play (Space)" }).dispatchEvent("click");
  await page.waitForTimeout(DRIVING_MS);
  return page.evaluate((start) => probe.longestTaskSince(start), start);
}

/** Starts the app anew, once it has stored the picture of its map. */
export async function restartWithCache(tab: Tab): Promise<void> {
  const isStored = () =>
    tab.page.evaluate(async (name) => (await (await caches.open(name)).keys()).length > 0, CACHE_NAME);
  const deadline = Date.now() + CACHE_WAIT_MS;
  while (!(await isStored())) {
    if (Date.now() > deadline) throw new Error("nothing was cached");
    await tab.page.waitForTimeout(200);
  }
  await tab.page.reload();
  await start(tab);
}
