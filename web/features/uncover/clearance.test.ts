import assert from "node:assert/strict";
import { test } from "node:test";
import { clearance, clearestPoint } from "./clearance.js";

const box = (left: number, top: number, right: number, bottom: number) => ({ left, top, right, bottom });

void test("the clearance is the distance to the nearest box", () => {
  const boxes = [box(0, 0, 10, 10), box(100, 0, 110, 10)];
  assert.equal(clearance({ x: 13, y: 14 }, boxes), 5);
  assert.equal(clearance({ x: 105, y: 5 }, boxes), 0);
});

void test("the clearest point is the middle of the square that the panels leave", () => {
  const area = box(0, 0, 480, 480);
  assert.deepEqual(clearestPoint(area, [box(0, 0, 280, 480), box(0, 200, 480, 480)]), { x: 380, y: 100 });
  assert.equal(clearestPoint(area, [area]), undefined);
});
