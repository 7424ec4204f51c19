import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_FRACTION, nextFraction } from "./point-budget.js";

/** Returns the fraction after some frames on a device that takes `fixedMs`, and `fullMs` more for the most points. */
function after(frames: number, fixedMs: number, fullMs: number, fraction = FIRST_FRACTION): number {
  for (let frame = 0; frame < frames; frame++) fraction = nextFraction(fraction, fraction, fixedMs + fullMs * fraction);
  return fraction;
}

await test("a quick device gets all points after two frames", () => {
  assert.equal(after(2, 5, 10), 1);
});

await test("a slow device comes to rest at frames of under 100 ms, or at the fewest points", () => {
  const fraction = after(3, 10, 160);
  assert.ok(fraction > FIRST_FRACTION && 10 + 160 * fraction < 100);
  assert.equal(after(50, 10, 160), fraction);
  assert.deepEqual([after(50, 80, 40_000), after(1, 80, 40_000, 1)], [FIRST_FRACTION, FIRST_FRACTION]);
});

await test("a quick frame with few points in view changes nothing", () => {
  assert.deepEqual([nextFraction(FIRST_FRACTION, 0.001, 20), nextFraction(1, 0.001, 20)], [FIRST_FRACTION, 1]);
});
