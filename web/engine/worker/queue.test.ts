import assert from "node:assert/strict";
import { test } from "node:test";
import { type Priority, RequestQueue } from "./queue.js";

function queueWithLog() {
  const [queue, log] = [new RequestQueue(setImmediate), [] as number[]];
  return { queue, log, add: (id: number, priority: Priority) => queue.add(id, priority, () => log.push(id)) };
}

void test("requests run by priority, and in their order within one", async () => {
  const { log, add } = queueWithLog();
  await Promise.all([add(1, 2), add(2, 1), add(3, 0), add(4, 1), add(5, 0)]);
  assert.deepEqual(log, [3, 5, 2, 4, 1]);
});

void test("a request that arrives between two others overtakes the second", async () => {
  const { log, add } = queueWithLog();
  await Promise.all([add(1, 2).then(() => add(3, 0)), add(2, 2)]);
  assert.deepEqual(log, [1, 3, 2]);
});

void test("a cancelled request never runs, and one that fails leaves the others", async () => {
  const { queue, log, add } = queueWithLog();
  const fail = () => {
    throw new Error("no such lane");
  };
  const [cancelled, failed, last] = [add(1, 0), queue.add(2, 0, fail), add(3, 0)];
  queue.cancel(1);
  await Promise.all([assert.rejects(cancelled, /cancelled/), assert.rejects(failed, /no such lane/), last]);
  assert.deepEqual(log, [3]);
});
