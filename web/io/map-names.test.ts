import assert from "node:assert/strict";
import { test } from "node:test";
import { areVersions, isMapName, isMapTable } from "./map-names.js";

await test("a map is known by its name, and a file that may be an overlay is not", () => {
  for (const name of ["a.XODR", "a.xodrz", "a.osm.gz", "base_map.bin", "sim_map.txt"]) assert.ok(isMapName(name), name);
  for (const name of ["poses.txt", "point.csv", "trace.bin", "a.tif.aux.xml", "osm"]) assert.ok(!isMapName(name), name);
  assert.ok(isMapTable("lane.csv", ["lane.csv", "Point.csv"]));
  assert.ok(!isMapTable("drive.csv", ["drive.csv", "a.xodr"]));
});

await test("two maps are versions, and two forms of one map are not", () => {
  const versions = [
    "a.xodrz b.xodr",
    "a.osm b.xodr.gz",
    "base_map_1.bin base_map.bin",
    "base_map_1.txt base_map_2.txt",
  ];
  const others = ["base_map.bin base_map.txt", "base_map.bin sim_map.bin", "a.xodr notes.txt", "point.csv lane.csv"];
  const passing = [...versions, ...others].filter((pair) => areVersions(pair.split(" ") as [string, string]));
  assert.deepEqual(passing, versions);
});
