// The maps of the benchmark, by the names of the files that maps.py makes.

import { execFileSync } from "node:child_process";

export const COMMAND = "target/release/roadlens";
export const BAKED_FOLDER = "target/benchmark/baked";

export const MAPS = {
  x1: "Town05",
  x10: "x10",
  x40: "x40",
  x160: "x160",
  x350: "x350",
  lanelets: "Lanelet2 city",
  grid: "SUMO grid",
  kreuz: "Frankfurter Kreuz",
  "kreuz-x10": "Frankfurter Kreuz, ten copies",
  zalazone: "ZalaZONE_full",
  "long-road": "LongRoad",
};

const isOwnMap = (name: string): name is keyof typeof MAPS => name in MAPS;

export const titleOf = (name: string) => (isOwnMap(name) ? MAPS[name] : name);

const paths = new Map<string, string>();

/** Makes the map if it is not there yet. Any other name is taken as a path. */
export function pathOf(name: string): string {
  if (isOwnMap(name) && !paths.has(name)) {
    const file = name === "lanelets" ? `${name}.osm` : `${name}.xodr`;
    paths.set(name, execFileSync("python", ["scripts/benchmark/maps.py", file], { encoding: "utf8" }).trim());
  }
  return paths.get(name) ?? name;
}

const baked = new Set<string>();

/** Bakes a map once in a run, and returns the path of its manifest within the folder of baked maps. */
export function manifestOf(name: string): string {
  if (!baked.has(name)) execFileSync(COMMAND, ["bake", pathOf(name), "-o", `${BAKED_FOLDER}/${name}`]);
  baked.add(name);
  return `${name}/roadlens.json`;
}
