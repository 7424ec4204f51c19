import assert from "node:assert/strict";
import { test } from "node:test";
import type { Graphics } from "./graphics.js";

await test("with reduced motion, a preview's camera arrives at once", async () => {
  Object.assign(globalThis, { matchMedia: () => ({ matches: true }) });
  const { Preview } = await import("./preview.js");
  const steps: number[] = [];
  class View {
    advance(seconds: number) {
      steps.push(seconds);
    }
  }
  new Preview({ View } as unknown as Graphics, {} as never).advance(0.01);
  assert.deepEqual(steps, [Infinity]);
});
