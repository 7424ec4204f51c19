import assert from "node:assert/strict";
import { test } from "node:test";
import { alignmentSettings, Settings, settingsText } from "./settings.js";
import { belongsTo, isSidecar } from "./sidecars.js";

await test("settings are written without their defaults, and read back", () => {
  const alignment = { axes: "swapped" as const, turn: 0, shift: [1.5, -2] as [number, number] };
  const text = settingsText([
    ["hidden", true],
    ["opacity", 0],
    ["colour", false],
    ["attribution", "A & B"],
    ...alignmentSettings(alignment, 3),
  ]);
  assert.equal(text, "#hidden&opacity=0&attribution=A+%26+B&axes=swapped&shift=1.5,-2,3");
  assert.deepEqual(new Settings(text.slice(1)).alignment(), [alignment, 3]);
});

await test("a value that is not understood gives the default and a fault", () => {
  const settings = new Settings("turn=left&shift=1&axes=up");
  assert.deepEqual(settings.alignment(), [{ axes: "map", turn: 0, shift: [0, 0] }, 0]);
  assert.equal(settings.faults.length, 3);
});

await test("a sidecar belongs to the file of its stem", () => {
  const file = (name: string) => new File([], name);
  const pairs = {
    "a.b.PGW": "A.b.png",
    "a.jgw": "a.jpeg",
    "a.tfw": "a.tif",
    "a.png.aux.xml": "a.png",
    "07_tracksMeta.csv": "07_tracks.csv",
  };
  for (const [sidecar, main] of Object.entries(pairs)) {
    assert.ok(isSidecar(file(sidecar)) && !isSidecar(file(main)), sidecar);
    assert.ok(belongsTo(file(sidecar), file(main)) && !belongsTo(file(sidecar), file(`x${main}`)), sidecar);
  }
});
