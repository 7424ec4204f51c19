import assert from "node:assert/strict";
import { test } from "node:test";
import { Frames } from "./frames.js";
import type { Pose } from "./messages.js";

const at = (x: number): Pose => [x, 0, 0, 0, 0, 0, 1];

await test("a path leads from the map down to a frame, by the samples nearest in time", () => {
  const frames = new Frames();
  for (const seconds of [1, 2, 3]) frames.add("/map", "base_link", seconds, at(seconds));
  frames.add("base_link", "lidar", 0, at(10));
  assert.deepEqual(frames.path("map", "/lidar", 2.2), [at(2), at(10)]);
});

await test("no path leads to an unknown frame, or into a cycle", () => {
  const frames = new Frames();
  frames.add("a", "b", 0, at(1));
  frames.add("b", "a", 0, at(2));
  assert.deepEqual([frames.path("map", "c", 0), frames.path("map", "a", 0)], [undefined, undefined]);
});
