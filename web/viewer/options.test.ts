import assert from "node:assert/strict";
import { test } from "node:test";
import { type OptionError, readOptions } from "./options.js";

await test("options are read in any letter case", () => {
  const options = {
    view: "1, 2,3 4;5,6",
    route: "a TO b",
    layers: "Lanes, lane-centres draped",
    colouring: "Width 2 to 4",
  };
  assert.deepEqual(
    readOptions(options, ({ message }) => assert.fail(message)),
    {
      view: [1, 2, 3, 4, 5, 6],
      route: ["a", "b"],
      settings: { layers: ["lanes", "laneCentres"], showsLabels: false, colourBy: "width", colourRange: [2, 4] },
      request: { isDraped: true, variants: [] },
    },
  );
});

await test("a value that is not understood is reported, and gets its default", () => {
  const errors: OptionError[] = [];
  const options = { colouring: "width 4 to 2", theme: "pink", route: "1/0/-1", view: "1,2,NaN,4,5,6" };
  const { settings, route, view } = readOptions(options, (error) => errors.push(error));
  assert.deepEqual([settings.colourRange, settings.theme, route, view], [null, "system", null, "whole"]);
  assert.deepEqual(
    errors.map(({ subject }) => subject),
    Object.keys(options),
  );
});

await test("a long run of blanks is read quickly", () => {
  const [blanks, start] = [" ".repeat(100_000), performance.now()];
  const options = { colouring: `width${blanks}x 2${blanks}4`, route: `a${blanks}b to c` };
  assert.deepEqual(readOptions(options, () => undefined).route, [`a${blanks}b`, "c"]);
  assert.ok(performance.now() - start < 1000);
});

await test("controls that are removed or not understood are left to the host", () => {
  for (const controls of [null, "some"]) assert.equal(readOptions({ controls }, () => undefined).controls, null);
});
