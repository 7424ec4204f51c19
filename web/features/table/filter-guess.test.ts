import assert from "node:assert/strict";
import { test } from "node:test";
import { guessFilter } from "./filter-guess.js";

await test("every way to write a filter goes to the parser first", () => {
  const filters = ["min_radius ≤ 30", "drivable && length > 5", "not drivable", "(type != a)", "road=5 and length>3"];
  for (const text of filters) assert.equal(guessFilter(text)?.comesFirst, true, text);
  assert.equal(guessFilter("lenght >= 5")?.showsFault, "at once");
  assert.equal(guessFilter("lenght = 5 and type = a")?.showsFault, "after a miss");
});

await test("names, places and lines from a log stay with the search", () => {
  for (const text of ["5 -> 6", "lane 5 -> 6", "High Street", "1/0/-1", "10 20", "stop! 5"])
    assert.equal(guessFilter(text), undefined, text);
  assert.deepEqual(guessFilter("road=5"), { comesFirst: false, showsFault: "never" });
  assert.equal(guessFilter("road = 5, lane = -2")?.showsFault, "never");
});
