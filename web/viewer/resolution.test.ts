import assert from "node:assert/strict";
import { test } from "node:test";
import { Resolution } from "./resolution.js";

/** Returns the scale after some frames on a device that takes `fullMs` for all pixels, and no less than a refresh. */
function after(frames: number, fullMs: number, resolution = new Resolution()): number {
  for (let frame = 0; frame < frames; frame++) resolution.record(Math.max(16.7, fullMs * resolution.scale ** 2));
  return resolution.scale;
}

await test("a quick device keeps all its pixels, even after one slow frame", () => {
  const resolution = new Resolution();
  resolution.record(400);
  assert.equal(after(100, 30, resolution), 1);
});

await test("a slow device gets the finest scale that it can keep up with, within two frames", () => {
  assert.deepEqual([after(2, 60), after(2, 140), after(2, 9000)], [0.7, 0.5, 0.35]);
  assert.deepEqual([after(500, 60), after(500, 140)], [0.7, 0.5]);
});

await test("the pixels come back once the view is cheap again", () => {
  const resolution = new Resolution();
  after(2, 9000, resolution);
  assert.equal(after(90, 10, resolution), 1);
});
