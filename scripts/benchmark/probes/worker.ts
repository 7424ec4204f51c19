// Put before every worker's script. A busy worker cannot be asked for its memory, so it tells of any growth whenever
// it gets or sends a message. Growth is dated back to the look before, so a peak is never taken too low.

import { type MemoryReport, now, watchOwnMemory, watchWorkers } from "./wasm-memory.ts";

const send = postMessage.bind(globalThis) as (...inputs: unknown[]) => void;
const ownBytes = watchOwnMemory();
let last = { bytes: 0, time: now() };

function report(memoryReport: MemoryReport): void {
  send({ memoryReport });
}

function look(): void {
  const bytes = ownBytes();
  if (bytes !== last.bytes) report({ worker: "", bytes, since: last.time });
  last = { bytes, time: now() };
}

watchWorkers(report);
addEventListener("message", look);
globalThis.postMessage = (...inputs: unknown[]) => {
  look();
  send(...inputs);
};
