// Owns one map. Internal: not a public interface.

import { expose, transfer } from "comlink";
import init, { check, Files, isMapFile, maxInputBytes, OpenMap } from "../generated/engine.js";
import { isCompanion } from "./companions.js";
import { inspectorApi } from "./inspector.js";

let map: OpenMap | undefined;

function opened(): OpenMap {
  if (!map) throw new Error("no map is open");
  return map;
}

async function read(files: File[]): Promise<Files> {
  const read = new Files();
  // One byte past the limit is enough to be refused.
  let room = maxInputBytes() + 1;
  // Among a folder's files there may be a point cloud of gigabytes.
  const known = files.filter(({ name }) => isMapFile(name) || /\.(zip|gz)$/i.test(name));
  for (const file of known.some(({ name }) => !isCompanion(name)) ? known : files) {
    const bytes = await file.slice(0, room).arrayBuffer();
    room -= bytes.byteLength;
    read.add(file.name, new Uint8Array(bytes));
  }
  return read;
}

const api = {
  ...inspectorApi(opened),

  /** Gives the name of a lock that it holds for as long as it lives. Plain HTTP and sandboxed pages have no locks. */
  async start(engine: WebAssembly.Module) {
    await init({ module_or_path: engine });
    return new Promise<string>((onHeld, onRefused) => {
      const lock = `roadlens-${crypto.randomUUID()}`;
      const holdForever = () => {
        onHeld(lock);
        return new Promise(() => undefined);
      };
      navigator.locks.request(lock, holdForever).catch(onRefused);
    }).catch(() => undefined);
  },

  check: async (files: File[]) => check(await read(files)),

  async open(files: File[], isDraped: boolean, hasTemporaryLanes: boolean, progress: (share: number) => void) {
    map = new OpenMap(await read(files), isDraped, hasTemporaryLanes, progress);
    const meshed = map.mesh(progress);
    const { tiles, car, ground } = meshed;
    meshed.free();
    const buffers = [...tiles, car].map((array) => array.buffer);
    const facts = { info: map.info(), hasTerrain: map.hasTerrain(), offersTemporaryLanes: map.offersTemporaryLanes() };
    return transfer({ ...facts, tiles, car, ground }, buffers);
  },

  tile(index: number, recipe: number) {
    const tile = opened().tile(index, recipe);
    return transfer(tile, [tile.buffer]);
  },

  highlight(name: string) {
    const highlighted = opened().highlight(name);
    if (!highlighted) return null;
    const { feature, tile } = highlighted;
    highlighted.free();
    return transfer({ feature, tile }, [tile.buffer]);
  },

  route(from: string, to: string, eitherWay: boolean) {
    const routed = opened().route(from, to, eitherWay);
    const { route, tile } = routed;
    routed.free();
    return transfer({ route, tile }, [tile.buffer]);
  },

  excerpt: (focus: number, [start, end]: [number, number]) => opened().excerpt(focus, start, end),
  pick: (ray: Float64Array) => opened().pick(ray),
  inspect: (name: string) => opened().inspect(name),
  locate: (x: number, y: number, z?: number) => opened().locate(x, y, z),
  drive: (seconds: number) => opened().drive(seconds),
};

export type WorkerApi = typeof api;
export type Opened = Awaited<ReturnType<WorkerApi["open"]>>;

expose(api);
