// Times a seek in a long recording, and explores a large point cloud, both on Town05.

import { execFileSync } from "node:child_process";
import * as roadlens from "./contenders/roadlens.ts";
import { factor, printTable, size, task, time } from "./format.ts";
import { pathOf } from "./maps.ts";
import { median } from "./results.ts";
import { type Backend, BACKENDS, Tab } from "./tab.ts";

const FOLDER = "target/benchmark";
const STREET = "-47 -60";
const LIMIT_SECONDS = 600;
const SEEKS = [3000, 200, 1800, 3500, 900];

/** Opens the map, and gives the milliseconds that a file takes to be read and drawn on it. */
async function overlay(tab: Tab, name: string): Promise<number> {
  await roadlens.start(tab);
  await roadlens.load(tab, pathOf("x1"));
  await tab.quiet();
  await tab.offer(`${FOLDER}/${name}`);
  return tab.page.locator("road-lens").evaluate(async (viewer: HTMLElementTagNameMap["road-lens"]) => {
    const start = performance.now();
    await viewer.addOverlays(probe.file());
    return (await probe.timePicture()) - start;
  });
}

async function seeking(tab: Tab): Promise<string[]> {
  const [reading, seeks] = [await overlay(tab, "hour.csv"), [] as number[]];
  await tab.quiet();
  const frameWithPaths = await roadlens.timeFrames(tab);
  // In software the paths would hide the cost of a seek.
  await tab.page.getByRole("combobox", { name: "Paths" }).selectOption("none");
  await tab.quiet();
  const frame = await roadlens.timeFrames(tab);
  for (const seconds of SEEKS) {
    await tab.quiet();
    seeks.push(await tab.page.evaluate((seconds) => probe.timeSeek(seconds), seconds));
  }
  return [time(reading), time(frameWithPaths), time(frame), time(median(seeks)), factor(median(seeks) / frame)];
}

async function exploring(tab: Tab): Promise<string[]> {
  const reading = await overlay(tab, "cloud.pcd");
  await tab.page.evaluate(() => probe.settle());
  await roadlens.flyTo(tab, STREET);
  await roadlens.lowerToStreet(tab);
  await roadlens.faceHorizon(tab);
  await tab.page.getByRole("checkbox", { name: "Colour lanes" }).check();
  await tab.page.evaluate(() => probe.settle());
  const [{ workersAtPeak, page }, { after }] = await tab.page.evaluate(
    () => [probe.memory(), probe.longestTasks()] as const,
  );
  return [time(reading), size(workersAtPeak + page), size(await tab.peakResidentBytes()), task(after)];
}

export async function printOverlays(address: string): Promise<void> {
  execFileSync("python", ["scripts/benchmark/overlay_data.py", pathOf("x1"), FOLDER], { stdio: "inherit" });
  for (const [heads, trial] of [
    [["An hour of 100 cars", "Reading", "A frame with all paths", "A frame", "A seek", "Seek to frame"], seeking],
    [["50 million points", "Reading", "Wasm memory", "Resident memory", "Longest task"], exploring],
  ] as const) {
    const rows: string[][] = [];
    for (const backend of Object.keys(BACKENDS) as Backend[])
      await Tab.use(
        `${address}/roadlens/`,
        backend,
        LIMIT_SECONDS,
        async (tab) => void rows.push([backend, ...(await trial(tab))]),
      );
    printTable([...heads], rows);
  }
}
