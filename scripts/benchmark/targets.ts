// What Roadlens is to achieve.

import { count, size, task, time, type Unit } from "./format.ts";
import type { Contender, Measure } from "./results.ts";

/** A median. Without a contender, it is of the one that is being judged. */
export type Figure = [map: string, measure: Measure, contender?: Contender];

export interface Target {
  title: string;
  goal: string;
  unit: Unit;
  figure: Figure;
  /** The most that the figure may be, or its ratio to the base if there is one. */
  limit: number;
  base?: Figure;
  /** Shown in place of a base that is not there. */
  floor?: Figure;
  isPerByte?: boolean;
  /** It has one figure, and not one for each back end. */
  isUndrawn?: boolean;
}

const PEER = "odrviewer.io";

const firstPicture = (title: string, map: string, times: number): Target => ({
  title: `${title}, bytes to the whole map on screen`,
  goal: `1/${String(times)} of ${PEER}'s`,
  unit: time,
  figure: [map, "load"],
  base: [map, "load", PEER],
  floor: [map, "load", "floor"],
  limit: 1 / times,
});

const againstPeer = (title: string, unit: Unit, measure: Measure, theirs: Measure, times: number): Target => ({
  title: `x10, ${title}`,
  goal: `1/${String(times)} of ${PEER}'s`,
  unit,
  figure: ["x10", measure],
  base: ["x10", theirs, PEER],
  limit: 1 / times,
});

const relative = (title: string, goal: string, unit: Unit, figure: Figure, base: Figure, limit: number): Target => ({
  title,
  goal,
  unit,
  figure,
  base,
  limit,
});

const againstX10 = (title: string, unit: Unit, [map, measure]: Figure, limit: number) =>
  relative(title, `${String(limit)}× that of x10`, unit, [map, measure], ["x10", measure], limit);

const atMost = (title: string, unit: Unit, figure: Figure, limit: number, goal = unit(limit)): Target => ({
  title,
  goal,
  unit,
  figure,
  limit,
});

const frameRate = (view: string, measure: Measure) =>
  atMost(`x40 at 1080p, one frame while circling: ${view}`, time, ["x40 at 1080p", measure], 1000 / 120);

const native = (title: string, unit: Unit, measure: Measure): Target => ({
  title: `x10, native read and lane mesh: ${title}`,
  goal: "1/2 of xodr 0.8's",
  unit,
  figure: ["x10", measure],
  base: ["x10", measure, "xodr"],
  limit: 1 / 2,
  isUndrawn: true,
});

const steady = (title: string, kind: "memory" | "heap"): Target => ({
  title: `Twenty maps in turn, ${title}`,
  goal: "1.1× that after four",
  unit: size,
  figure: ["twenty maps", `late ${kind}`],
  base: ["twenty maps", `early ${kind}`],
  limit: 1.1,
});

const DRAWN_MAPS = ["sample town", "x10", "x40"];

export const TARGETS: Target[] = [
  firstPicture("x10", "x10", 20),
  againstPeer("one frame of the whole map", time, "whole frame", "whole frame", 30),
  againstPeer("one frame at street level", time, "street frame", "whole frame", 30),
  againstPeer("one frame at street level while moving", time, "moving frame", "whole frame", 50),
  againstPeer("wasm memory of all workers", size, "memory", "memory", 5),
  firstPicture("Town05", "x1", 5),
  againstX10("x40, bytes to the whole map on screen", time, ["x40", "load"], 4.5),
  againstX10("x40, wasm memory of all workers", size, ["x40", "memory"], 4.5),
  againstX10("x40, one frame of the whole map", time, ["x40", "whole frame"], 1.5),
  againstX10("x40, one frame at street level", time, ["x40", "street frame"], 1.5),
  frameRate("the whole map", "whole frame"),
  frameRate("street level", "street frame"),
  frameRate("to the horizon", "horizon frame"),
  ...["x40", "x160"].flatMap((map) => [
    relative(
      `${map}, bytes to the whole map on screen`,
      "1.5× the floor",
      time,
      [map, "load"],
      [map, "load", "floor"],
      1.5,
    ),
    relative(`${map}, bytes to the first roads`, "1.5× all of Town05", time, [map, "first roads"], ["x1", "load"], 1.5),
  ]),
  atMost("x160, flying to a street and picking a lane", time, ["x160", "picking"], Infinity, "works"),
  {
    ...atMost("x160, wasm memory of all workers, per MB of the file", size, ["x160", "memory"], 1.5e6),
    isPerByte: true,
  },
  { ...atMost("The same with a car", size, ["x160", "memory with a car"], 1.5e6), isPerByte: true },
  atMost("x160, peak memory of the page's process", size, ["x160", "resident memory"], 2.5e9),
  atMost("x160, cancelling the load", time, ["x160 cancelled", "cancelling"], Infinity, "works"),
  atMost("1 GB, bytes to the whole map on screen", time, ["x350", "load"], Infinity, "opens"),
  atMost("1 GB, flying to a street and picking a lane", time, ["x350", "picking"], Infinity, "works"),
  atMost("1 GB, peak memory of the page's process", size, ["x350", "resident memory"], 3e9),
  ...["x10", "x40"].map((map) =>
    relative(
      `${map}, one edit`,
      "1/10 of opening it",
      time,
      [`${map} edited`, "editing"],
      [`${map} edited`, "load"],
      0.1,
    ),
  ),
  relative("Baked x160, first picture", "1.5× baked Town05's", time, ["x160 baked", "load"], ["x1 baked", "load"], 1.5),
  atMost("Baked x160, all that is fetched for it", size, ["x160 baked", "bytes fetched"], 2e6),
  atMost("Baked Town05, code fetched for the first picture", size, ["x1 baked", "code fetched"], 3e5),
  {
    ...relative(
      "x40, `check` on two threads",
      "1/1.6 of one thread's",
      time,
      ["x40", "checking"],
      ["x40", "checking", "one thread"],
      1 / 1.6,
    ),
    isUndrawn: true,
  },
  ...["x10", "x40", "x160"].map((map) =>
    atMost(`Longest task while loading ${map}`, task, [map, "task while loading"], 50),
  ),
  ...DRAWN_MAPS.map((map) => atMost(`Most draw calls in a frame, ${map}`, count, [map, "draw calls"], 300)),
  ...DRAWN_MAPS.map((map) => atMost(`Frames drawn when nothing moves, ${map}`, count, [map, "idle frames"], 0)),
  {
    title: "x40, reopened from the cache",
    goal: "1/3 of the first load",
    unit: time,
    figure: ["x40", "reopening"],
    base: ["x40", "load"],
    limit: 1 / 3,
  },
  { ...atMost("x10, one second of 1,000 cars", time, ["x10", "second driven", "engine"], 100), isUndrawn: true },
  {
    ...atMost("Putting those cars on the map", time, ["x10", "placing cars", "engine"], Infinity, "no target"),
    isUndrawn: true,
  },
  { ...atMost("x10, one scan of 32 by 1,800 rays", time, ["x10", "scan", "engine"], 100), isUndrawn: true },
  atMost("Longest task with those cars and that lidar", task, ["x10 driven", "task while driving"], 50),
  native("time", time, "load"),
  native("peak memory", size, "memory"),
  {
    ...native("time", time, "load"),
    title: "The same with junctions united, paint, objects and ground",
    goal: "no target",
    figure: ["x10", "load", "native scene"],
    limit: Infinity,
  },
  { ...againstX10("Lanelet2 city, time per MB", time, ["lanelets", "load"], 2), isPerByte: true },
  { ...againstX10("SUMO grid, time per MB", time, ["grid", "load"], 2), isPerByte: true },
  { ...againstX10("Frankfurter Kreuz, ten copies, time per MB", time, ["kreuz-x10", "load"], 2), isPerByte: true },
  steady("wasm memory", "memory"),
  steady("JavaScript heap", "heap"),
];
