import assert from "node:assert/strict";
import { test } from "node:test";
import { carryOver } from "./carry-over.js";
import type { MapState, OpenMap } from "./open-map.js";

const mapWith = (selection: object, ...states: MapState[]) =>
  ({ selection, states, view: { restoreCamera: () => undefined }, styling: {}, connection: {} }) as unknown as OpenMap;

await test("a selection that changes meanwhile is restored again, and the drive is not", async () => {
  const [selection, restored] = [{ name: "101" }, [] as string[]];
  const restoreDrive = () => {
    restored.push("drive");
    selection.name = "102";
  };
  const copy = mapWith(
    { selectById: (id: string) => restored.push(id) },
    { restoreFrom: () => ({ key: { tick: 7 }, restore: restoreDrive }) },
  );
  await carryOver(mapWith(selection), copy);
  assert.deepEqual(restored, ["101", "drive", "102"]);
});
