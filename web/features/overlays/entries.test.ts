import assert from "node:assert/strict";
import { test } from "node:test";
import { parseEntries, parseList } from "./entries.js";

await test("a list's settings hold for its entries, and leave its tiles one cloud", () => {
  const lists = parseEntries("cloud.list#shift=0,0,3&hidden", "https://site.test/");
  const entries = lists.flatMap((list) => parseList("a.pcd b.pcd c.pcd#shift=1,1", list));
  assert.deepEqual(
    entries.map(({ settings, isApart }) => [settings.get("shift"), settings.has("hidden"), isApart]),
    [
      ["0,0,3", true, true],
      ["0,0,3", true, false],
      ["1,1", true, true],
    ],
  );
});
