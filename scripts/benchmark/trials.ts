// What is measured in one visit to a page. Measures share a visit where they do not disturb each other.

import * as engine from "./contenders/engine.ts";
import * as floor from "./contenders/floor.ts";
import * as odrviewer from "./contenders/odrviewer.ts";
import * as roadlens from "./contenders/roadlens.ts";
import { pathOf } from "./maps.ts";
import type { Note } from "./results.ts";
import type { Tab } from "./tab.ts";

export type Trial = (tab: Tab, note: Note) => Promise<void>;

/** What follows a load. */
export interface Extras {
  memory: boolean;
  frames: boolean;
  cache: boolean;
}

/** On streets that run north. That of Town05 is in the south-western copy, so the others lie ahead. */
const TOWN05_STREET = "-47 -60";
const TOWN05_LANE = "0/0/-1";
const SAMPLE_STREET = "-18 -60";
const IDLE_MS = 1000;
const MAPS_IN_TURN = ["x1", "kreuz", "zalazone", "long-road"];
const ROUNDS = 5;

async function noteLoad(tab: Tab, note: Note, path: string): Promise<void> {
  const [roads, whole] = await roadlens.load(tab, path);
  note("first roads", roads);
  note("load", whole);
}

async function noteLoading(tab: Tab, note: Note): Promise<void> {
  // The map is checked after its first picture, and that counts too.
  await tab.quiet();
  const [memory, tasks] = await tab.page.evaluate(() => [probe.memory(), probe.longestTasks()] as const);
  if (memory.workersAtPeak === 0) throw new Error("no worker told its memory");
  note("memory", memory.workersAtPeak);
  note("page memory", memory.page);
  note("task while loading", tasks.during);
  note("task after loading", tasks.after);
}

async function noteFrames(tab: Tab, note: Note, street: string): Promise<void> {
  const { page } = tab;
  const firstFrame = await page.evaluate(() => probe.frames.length);
  note("whole frame", await roadlens.timeFrames(tab));
  await roadlens.flyTo(tab, street);
  await roadlens.lowerToStreet(tab);
  note("street frame", await roadlens.timeFrames(tab));
  note("moving frame", await roadlens.timeMovingFrames(tab));
  await roadlens.faceHorizon(tab);
  const frames = await page.evaluate(() => probe.frames);
  note("draw calls", Math.max(...frames.slice(firstFrame)));
  await page.waitForTimeout(IDLE_MS);
  note("idle frames", (await page.evaluate(() => probe.frames.length)) - frames.length);
}

export const roadlensOn =
  (path: string, { memory, frames, cache }: Extras): Trial =>
  async (tab, note) => {
    await roadlens.start(tab);
    await noteLoad(tab, note, path);
    if (memory || frames || cache) await noteLoading(tab, note);
    if (frames) await noteFrames(tab, note, TOWN05_STREET);
    if (!cache) return;
    await roadlens.restartWithCache(tab);
    note("reopening", (await roadlens.load(tab, path))[1]);
  };

export const odrviewerOn =
  (path: string, { frames }: Extras): Trial =>
  async (tab, note) => {
    await odrviewer.start(tab);
    note("load", await odrviewer.load(tab, path));
    note("memory", await tab.page.evaluate(() => probe.memory().page));
    if (frames) note("whole frame", await odrviewer.timeFrames(tab));
  };

export const floorOn =
  (path: string): Trial =>
  async (tab, note) => {
    note("load", await floor.parse(tab, path));
  };

export const sampleFrames: Trial = async (tab, note) => {
  await roadlens.start(tab);
  await noteFrames(tab, note, SAMPLE_STREET);
};

export const orbiting =
  (path: string): Trial =>
  async (tab, note) => {
    await tab.page.setViewportSize({ width: 1920, height: 1080 });
    await roadlens.start(tab);
    await roadlens.load(tab, path);
    await tab.quiet();
    note("whole frame", await roadlens.timeOrbit(tab));
    await roadlens.flyTo(tab, TOWN05_STREET);
    await roadlens.lowerToStreet(tab);
    note("street frame", await roadlens.timeOrbit(tab));
    await roadlens.faceHorizon(tab);
    note("horizon frame", await roadlens.timeOrbit(tab));
  };

export const exploring =
  (path: string): Trial =>
  async (tab, note) => {
    await roadlens.start(tab);
    await noteLoad(tab, note, path);
    const start = Date.now();
    await roadlens.flyTo(tab, TOWN05_STREET);
    await roadlens.pick(tab);
    note("picking", Date.now() - start);
    await noteLoading(tab, note);
    note("resident memory", await tab.peakResidentBytes());
    await roadlens.startCar(tab);
    note("memory with a car", await tab.page.evaluate(() => probe.memory().workersAtPeak));
  };

export const editing =
  (path: string): Trial =>
  async (tab, note) => {
    await roadlens.start(tab);
    await noteLoad(tab, note, path);
    note("editing", await roadlens.edit(tab, TOWN05_LANE));
  };

export const baked =
  (manifest: string): Trial =>
  async (tab, note) => {
    const { time, bytes, code } = await roadlens.openBaked(tab, manifest);
    note("load", time);
    note("bytes fetched", bytes);
    note("code fetched", code);
  };

export const engineDriving =
  (path: string): Trial =>
  async (tab, note) => {
    const { placing, second, scan } = await engine.drive(tab, path);
    note("placing cars", placing);
    note("second driven", second);
    note("scan", scan);
  };

export const driving =
  (path: string): Trial =>
  async (tab, note) => {
    await roadlens.start(tab);
    await roadlens.load(tab, path);
    await tab.quiet();
    note("task while driving", await roadlens.driveWithLidar(tab, engine.CARS));
  };

export const cancelling =
  (path: string): Trial =>
  async (tab, note) => {
    await roadlens.start(tab);
    note("cancelling", await roadlens.cancelLoad(tab, path));
  };

/** Every round ends on the same map, so the first and the last can be compared. */
export function openingInTurn(): Trial {
  const paths = MAPS_IN_TURN.map(pathOf);
  return async (tab, note) => {
    await roadlens.start(tab);
    for (let round = 1; round <= ROUNDS; round++) {
      for (const path of paths) await roadlens.load(tab, path);
      if (round > 1 && round < ROUNDS) continue;
      const when = round === 1 ? "early" : "late";
      await tab.quiet();
      const { page, workers } = await tab.page.evaluate(() => probe.memory());
      note(`${when} memory`, page + workers);
      note(`${when} heap`, await tab.heapBytes());
    }
  };
}
