// Loads a map's files up to its first picture on the GPU.

import { proxy } from "comlink";
import type { View } from "../generated/view-webgpu.js";
import { MapWorker } from "../worker/client.js";
import type { MapRequest, Opened } from "../worker/core.js";
import { sketch } from "../worker/sketch.js";
import { type Graphics, graphics } from "./graphics.js";

export interface Loaded {
  request: MapRequest;
  worker: MapWorker;
  opened: Opened;
  graphics: Graphics;
  view: View;
}

/** Tiles are uploaded for at most this long at a stretch, so that the page stays responsive. */
const UPLOAD_MS = 10;

async function upload({ View, screen }: Graphics, { regions, ground, tiles }: Opened, signal: AbortSignal) {
  const view = new View(screen, regions, ground);
  try {
    let start = performance.now();
    for (const tile of tiles) {
      if (performance.now() - start > UPLOAD_MS) {
        await new Promise((resolve) => setTimeout(resolve));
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

async function loadSketch(asked: Promise<MapRequest>, signal: AbortSignal): Promise<Loaded | undefined> {
  const sketching = asked.then((request) => sketch(request, signal));
  const [request, picture, gpu] = await Promise.all([asked, sketching, graphics()]);
  if (!picture) return undefined;
  const opened = { ...picture, isRead: false };
  const view = await upload(gpu, opened, signal);
  const worker = MapWorker.take();
  worker.callFirst((remote) => remote.adopt(request));
  return { request, worker, opened, graphics: gpu, view };
}

/** The app caches the tiles of large maps. In an embedded viewer, the first map does not wait for the engine. */
export async function load(
  asked: Promise<MapRequest>,
  signal: AbortSignal,
  progress: (fraction: number) => void,
  isInApp: boolean,
): Promise<Loaded> {
  const sketched = isInApp || MapWorker.hasBeenUsed ? undefined : await loadSketch(asked, signal);
  if (sketched) return sketched;
  let worker = MapWorker.take();
  const cancel = () => {
    worker.end(signal.reason);
  };
  signal.addEventListener("abort", cancel);
  const open = async (request: MapRequest): Promise<Opened> => {
    signal.throwIfAborted();
    const build = isInApp ? worker.build : undefined;
    const opened = await worker.call((remote) => remote.open(request, build, proxy(progress)));
    if (opened) return opened;
    worker.end();
    worker = new MapWorker("full");
    return open(request);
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
