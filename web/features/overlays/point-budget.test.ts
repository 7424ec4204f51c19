import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_SHARE, nextShare } from "./point-budget.js";

/** Returns the share after some frames on a device that takes `fixedMs`, and `fullMs` more for the most points. */
function after(frames: number, fixedMs: number, fullMs: number, share = FIRST_SHARE): number {
  for (let frame = 0; frame < frames; frame++) share = nextShare(share, share, fixedMs + fullMs * share);
  return share;
}

await test("a quick device gets all points after two frames", () => {
  assert.equal(after(2, 5, 10), 1);
});

await test("a slow device comes to rest at frames of under 100 ms, or at the fewest points", () => {
  const share = after(3, 10, 160);
  assert.ok(share > FIRST_SHARE && 10 + 160 * share < 100);
  assert.equal(after(50, 10, 160), share);
  assert.deepEqual([after(50, 80, 40_000), after(1, 80, 40_000, 1)], [FIRST_SHARE, FIRST_SHARE]);
});

await test("a quick frame with few points in view changes nothing", () => {
  assert.deepEqual([nextShare(FIRST_SHARE, 0.001, 20), nextShare(1, 0.001, 20)], [FIRST_SHARE, 1]);
});
