// Loads a map's files up to its first picture on the GPU.

import type { MapRequest } from "../engine/map-request.js";
import { type EngineWorker, type OpenedMap, openMap, takeWorker } from "../engine/opening.js";
import type { View } from "../generated/view-webgpu.js";
import { nextTask } from "../util/next-task.js";
import { type Graphics, graphics } from "./graphics.js";

export interface Loaded {
  request: MapRequest;
  worker: EngineWorker;
  opened: OpenedMap;
  graphics: Graphics;
  view: View;
}

/** Tiles are uploaded for at most this long at a stretch, so that the page stays responsive. */
const UPLOAD_MS = 10;

async function upload({ View, screen }: Graphics, { regions, ground, tiles }: OpenedMap, signal: AbortSignal) {
  const view = new View(screen, regions, ground);
  try {
    let start = performance.now();
    for (const tile of tiles) {
      if (performance.now() - start > UPLOAD_MS) {
        await nextTask();
        start = performance.now();
      }
      view.addTile(screen, tile);
    }
    signal.throwIfAborted();
    return view;
  } catch (error) {
    view.free();
    throw error;
  }
}

/** The app caches the tiles of large maps. */
export async function load(
  asked: Promise<MapRequest>,
  signal: AbortSignal,
  progress: (fraction: number) => void,
  isInApp: boolean,
): Promise<Loaded> {
  const worker = takeWorker();
  const cancel = () => {
    worker.end(signal.reason);
  };
  signal.addEventListener("abort", cancel);
  const open = (request: MapRequest) => {
    signal.throwIfAborted();
    return openMap(worker, request, isInApp, progress);
  };
  try {
    const [request, opened, gpu] = await Promise.all([asked, asked.then(open), graphics()]);
    return { request, worker, opened, graphics: gpu, view: await upload(gpu, opened, signal) };
  } catch (error) {
    worker.end();
    throw error;
  } finally {
    signal.removeEventListener("abort", cancel);
  }
}
