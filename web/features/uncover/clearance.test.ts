import assert from "node:assert/strict";
import { test } from "node:test";
import { clearance, clearPointNear } from "./clearance.js";

const box = (left: number, top: number, right: number, bottom: number) => ({ left, top, right, bottom });

void test("the clearance is the distance to the nearest box", () => {
  const boxes = [box(0, 0, 10, 10), box(100, 0, 110, 10)];
  assert.equal(clearance({ x: 13, y: 14 }, boxes), 5);
  assert.equal(clearance({ x: 105, y: 5 }, boxes), 0);
});

void test("a point moves only until it has 60 pixels of room, or else to the middle of a gap", () => {
  const [area, start] = [box(0, 0, 480, 480), { x: 400, y: 200 }];
  assert.deepEqual(clearPointNear(start, area, [box(300, 0, 480, 480)]), { x: 240, y: 200 });
  assert.deepEqual(clearPointNear(start, area, [box(0, 0, 480, 300), box(0, 340, 480, 480)]), { x: 400, y: 320 });
  assert.equal(clearPointNear(start, area, [area]), undefined);
});
