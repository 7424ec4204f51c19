import assert from "node:assert/strict";
import { test } from "node:test";
import { stemOf } from "./download.js";

await test("a saved file is named after the map, with its version and without its extension", () => {
  const names = [
    "town.v1.xodr",
    "town.old.osm",
    "town.xodrz",
    "town.v2.xodr.gz",
    "town.xodr.zip",
    "town.v3.zip",
    ".osm",
  ];
  assert.deepEqual(names.map(stemOf), ["town.v1", "town.old", "town", "town.v2", "town", "town.v3", "map"]);
});
