// Owns one map. Internal: not a public interface.

import { expose, transfer } from "comlink";
import init, { maxInputBytes, OpenMap } from "../generated/engine.js";

const FINDINGS_SHOWN = 100;

let map: OpenMap | undefined;

function opened(): OpenMap {
  if (!map) throw new Error("no map is open");
  return map;
}

const api = {
  async start(engine: WebAssembly.Module) {
    await init({ module_or_path: engine });
  },

  async open(file: Blob, progress: (share: number) => void) {
    // One byte past the limit is enough to be refused.
    const bytes = await file.slice(0, maxInputBytes() + 1).arrayBuffer();
    map = new OpenMap(new Uint8Array(bytes), progress);
    const meshed = map.mesh(progress);
    const { tiles, car, materials, ground } = meshed;
    meshed.free();
    const findings = { first: map.findings(FINDINGS_SHOWN), count: map.findingCount() };
    const buffers = [...tiles, car, materials].map((array) => array.buffer);
    return transfer({ info: map.info(), findings, tiles, car, materials, ground }, buffers);
  },

  highlight(lane: string) {
    const highlighted = opened().highlight(lane);
    if (!highlighted) return null;
    const { feature, tile } = highlighted;
    highlighted.free();
    return transfer({ feature, tile }, [tile.buffer]);
  },

  pick: (ray: Float64Array) => opened().pick(ray),
  inspect: (lane: string) => opened().inspect(lane),
  drive: (seconds: number) => opened().drive(seconds),
};

export type WorkerApi = typeof api;
export type Opened = Awaited<ReturnType<WorkerApi["open"]>>;

expose(api);
