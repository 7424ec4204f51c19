import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "./timeline.js";

const ofTenSeconds = (settings: Partial<Timeline>) => Object.assign(new Timeline(), { duration: 10, ...settings });

void test("it plays at its rate, and at the end loops or stops", () => {
  const timeline = ofTenSeconds({ isPlaying: true, rate: 4 });
  assert.deepEqual([timeline.advance(2), timeline.time], [true, 8]);
  assert.deepEqual([timeline.advance(1), timeline.time], [true, 0]);
  timeline.isLooping = false;
  assert.deepEqual([timeline.advance(3), timeline.time, timeline.advance(1)], [false, 10, false]);
  timeline.toggle();
  assert.deepEqual([timeline.isPlaying, timeline.time], [true, 0]);
});

void test("a step pauses, lands on a pose, and stays within the recording", () => {
  const timeline = ofTenSeconds({ isPlaying: true, time: 1.1 });
  const after = (seconds: number) => {
    timeline.stepSeconds = Math.abs(seconds);
    timeline.step(Math.sign(seconds));
    return timeline.time;
  };
  assert.deepEqual([0.25, 0.25, -0.25, 20, -20].map(after), [1.25, 1.5, 1.25, 10, 0]);
  assert.equal(timeline.isPlaying, false);
});
