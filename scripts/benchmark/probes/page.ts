// Runs in every page before the page's own scripts.

import { watchDrawCalls } from "./draw-calls.ts";
import * as viewer from "./viewer.ts";
import { type MemoryReport, totals, watchOwnMemory, watchWorkers } from "./wasm-memory.ts";

const reports: MemoryReport[] = [];
const pageBytes = watchOwnMemory();
watchWorkers((report) => reports.push(report));

const ownProbe = {
  ...viewer,
  /** The draw calls of each frame so far. */
  frames: watchDrawCalls(),

  /** The map that was last offered to the page. */
  file(): File {
    const file = document.querySelector<HTMLInputElement>("#offered-map")?.files?.[0];
    if (!file) throw new Error("no map was offered");
    return file;
  },

  memory() {
    const sums = totals(reports);
    return { page: pageBytes(), workers: sums.at(-1) ?? 0, workersAtPeak: Math.max(0, ...sums) };
  },
};

declare global {
  var probe: typeof ownProbe;
}

globalThis.probe = ownProbe;
