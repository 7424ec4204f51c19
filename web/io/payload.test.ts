import assert from "node:assert/strict";
import { test } from "node:test";
import { withOverlaysNamed } from "./payload.js";

await test("overlays of one name and size get keys of their own, and keep their sidecars", () => {
  const photo = () => ({ files: [new File(["ab"], "a.png"), new File(["c"], "a.pgw")], settings: "" });
  const { options, overlays } = withOverlaysNamed(
    { files: [], options: {}, overlays: [photo(), photo()] },
    () => undefined,
  );
  assert.equal(options.overlays, "file:a.png~3 file:2-a.png~3");
  assert.deepEqual(
    overlays?.[1]?.files.map(({ name }) => name),
    ["2-a.png", "2-a.pgw"],
  );
});
