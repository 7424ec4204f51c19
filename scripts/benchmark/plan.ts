// Which contender meets which map, for the parts that were asked for.

import { execFileSync, spawnSync } from "node:child_process";
import { IS_ON_GPU } from "../lib/chromium.ts";
import { COMMAND, manifestOf, MAPS, pathOf } from "./maps.ts";
import type { Contender, Note, Results } from "./results.ts";
import { type Backend, BACKENDS, Tab } from "./tab.ts";
import * as trials from "./trials.ts";

export const PARTS = [
  "first-picture",
  "memory",
  "frames",
  "frame-rate",
  "cache",
  "x160",
  "gigabyte",
  "edit",
  "baked",
  "threads",
  "twenty",
  "drive",
  "native",
  "queries",
  "checks",
  "matching",
  "comparing",
  "overlays",
];

/** For all that is done in one page. */
const LIMIT_SECONDS = 300;
const PEER_LIMIT_SECONDS = 90;
const NATIVE_COMMANDS = {
  native: ["target/release/examples/time_queries", "lanes"],
  "native scene": ["target/release/examples/time_queries", "scene"],
  xodr: ["target/xodr/release/time-xodr"],
};

/** Without these, the browser stays at 60 frames a second. */
const UNLIMITED_RATE = ["--disable-frame-rate-limit", "--disable-gpu-vsync"];

const THREADS = [
  ["one thread", "1"],
  ["native", "2"],
] as const;

export interface Plan {
  address: string;
  parts: Set<string>;
  /** Empty for all. */
  maps: string[];
  hasPeer: boolean;
  results: Results;
}

interface Opening {
  file?: string;
  flags?: string[];
}

async function visit(
  { address, results }: Plan,
  map: string,
  contender: Contender,
  trial: trials.Trial,
  { file = "", flags }: Opening = {},
) {
  const series = results.of(map, contender);
  const isPeer = contender === "odrviewer.io";
  // It fails in the same way every time, and slowly.
  if (isPeer && series.failure) return;
  const isOurs = contender in BACKENDS;
  const page = `${address}/${isOurs ? "roadlens" : isPeer ? "peer" : contender}/${file}`;
  const [backend, limit] = [
    isOurs ? (contender as Backend) : "WebGL2",
    isPeer ? PEER_LIMIT_SECONDS : LIMIT_SECONDS,
  ] as const;
  await series.attempt((note) => Tab.use(page, backend, limit, (tab) => trial(tab, note), flags));
}

async function visitRoadlens(plan: Plan, map: string, trial: trials.Trial, opening?: Opening): Promise<void> {
  for (const backend of Object.keys(BACKENDS) as Backend[]) await visit(plan, map, backend, trial, opening);
}

async function compareOn(plan: Plan, map: string): Promise<void> {
  const { parts, hasPeer } = plan;
  const isCity = map === "x10" || map === "x40";
  const extras = {
    memory: isCity && parts.has("memory"),
    frames: isCity && parts.has("frames"),
    cache: map === "x40" && parts.has("cache"),
  };
  const isTimed = parts.has("first-picture");
  if (!isTimed && !Object.values(extras).includes(true)) return;
  const path = pathOf(map);
  await visitRoadlens(plan, map, trials.roadlensOn(path, extras));
  if (isTimed) await visit(plan, map, "floor", trials.floorOn(path));
  const suitsPeer = path.endsWith(".xodr") && !["grid", "kreuz-x10"].includes(map) && (isTimed || map === "x10");
  if (hasPeer && suitsPeer) await visit(plan, map, "odrviewer.io", trials.odrviewerOn(path, extras));
}

function timeNative(command: string[], note: Note): void {
  const printed = execFileSync("python", ["scripts/benchmark/peak_memory.py", ...command], { encoding: "utf8" });
  const [seconds = NaN, bytes = NaN] = printed.trim().split("\n").map(Number);
  note("load", seconds * 1000);
  note("memory", bytes);
}

/** Contenders take turns, so that a busy spell on the machine falls on all of them. */
export async function runRepeatedParts(plan: Plan): Promise<void> {
  const { parts, maps, results } = plan;
  const allMaps = Object.keys(MAPS).filter((name) => !["x160", "x350"].includes(name));
  for (const map of maps.length > 0 ? maps : allMaps) await compareOn(plan, map);
  if (parts.has("frame-rate") && IS_ON_GPU)
    await visitRoadlens(plan, "x40 at 1080p", trials.orbiting(pathOf("x40")), { flags: UNLIMITED_RATE });
  for (const map of parts.has("edit") ? ["x10", "x40"] : [])
    await visitRoadlens(plan, `${map} edited`, trials.editing(pathOf(map)));
  // The visit starts on a page that fetches none of the viewer.
  for (const map of parts.has("baked") ? ["x1", "x160"] : [])
    await visitRoadlens(plan, `${map} baked`, trials.baked(manifestOf(map)), { file: "page.css" });
  for (const [contender, threads] of parts.has("threads") ? THREADS : []) {
    const path = pathOf("x40");
    await results.of("x40", contender).attempt((note) => {
      const start = performance.now();
      const { status } = spawnSync(COMMAND, ["check", "--threads", threads, path], { stdio: "ignore" });
      if (status !== 0 && status !== 1) throw new Error(`the command ended with ${String(status)}`);
      note("checking", performance.now() - start);
    });
  }
  if (parts.has("drive")) {
    await visit(plan, "x10", "engine", trials.engineDriving(pathOf("x10")));
    await visitRoadlens(plan, "x10 driven", trials.driving(pathOf("x10")));
  }
  for (const contender of parts.has("native") ? (["native", "native scene", "xodr"] as const) : []) {
    await results.of("x10", contender).attempt((note) => {
      timeNative([...NATIVE_COMMANDS[contender], pathOf("x10")], note);
    });
  }
}

/** These are slow, or count what hardly differs between runs. */
export async function runSingleParts(plan: Plan): Promise<void> {
  const { parts } = plan;
  if (parts.has("frames")) await visitRoadlens(plan, "sample town", trials.sampleFrames);
  if (parts.has("twenty")) await visitRoadlens(plan, "twenty maps", trials.openingInTurn());
  if (parts.has("gigabyte")) await visitRoadlens(plan, "x350", trials.exploring(pathOf("x350")));
  if (!parts.has("x160")) return;
  const path = pathOf("x160");
  await visitRoadlens(plan, "x160", trials.exploring(path));
  await visit(plan, "x160", "floor", trials.floorOn(path));
  await visitRoadlens(plan, "x160 cancelled", trials.cancelling(path));
}
