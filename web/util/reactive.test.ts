import assert from "node:assert/strict";
import { test } from "node:test";
import { LatestOnly } from "./latest-only.js";
import { flush, reactive, watch } from "./reactive.js";

class Range {
  @reactive accessor from = 0;
  @reactive accessor to = 1;
}

await test("a watcher runs once after several changes, and never sees half of them", async () => {
  const [range, seen] = [new Range(), [] as number[][]];
  watch(() => seen.push([range.from, range.to]));
  flush();
  [range.from, range.to] = [5, 6];
  await Promise.resolve();
  assert.deepEqual(seen, [
    [0, 1],
    [5, 6],
  ]);
});

await test("a watcher ignores equal values, what it did not read, and all after its end", () => {
  const [range, end, seen] = [new Range(), new AbortController(), [] as number[]];
  watch(() => seen.push(range.from), end.signal);
  flush();
  [range.from, range.to, new Range().from] = [0, 2, 3];
  flush();
  range.from = 4;
  end.abort();
  flush();
  assert.deepEqual(seen, [0]);
});

await test("of the jobs that wait, only the latest runs, and a watcher can see when all are done", async () => {
  const [jobs, log] = [new LatestOnly(), [] as unknown[]];
  watch(() => log.push(jobs.isBusy));
  const run = (name: string) => jobs.run(() => Promise.resolve(log.push(name)));
  await Promise.all(["first", "second", "third"].map(run));
  assert.deepEqual(log, ["first", true, "third", false]);
});
