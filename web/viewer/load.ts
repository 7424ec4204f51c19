// Loads a map's files up to its first picture on the GPU.

import type { SharedEnds } from "../engine/files.js";
import type { MapRequest } from "../engine/map-request.js";
import { MapVersion } from "../engine/map-version.js";
import { firstVersion, type OpenedMap, type OpeningListener, openMap, reviseMap } from "../engine/opening.js";
import type { View } from "../generated/view-webgpu.js";
import { folderOf } from "../io/fetch-map.js";
import { isManifest } from "../io/map-source.js";
import { inSlices } from "../util/in-slices.js";
import type { Connection } from "./connection.js";
import { type Graphics, graphics } from "./graphics.js";

export interface Loaded {
  request: MapRequest;
  opened: OpenedMap;
  graphics: Graphics;
  view: View;
}

export interface Loading extends OpeningListener {
  signal: AbortSignal;
  /** Is true if the request is known to be for a baked map, which needs no engine. */
  isBaked: boolean;
  cachesTiles: boolean;
  /** The request is for an edited version of this map, which stays open until the load is over. */
  earlier?: { connection: Connection; view: View; shared: SharedEnds };
}

async function upload(
  { View, screen }: Graphics,
  { regions, ground, tiles, kept }: OpenedMap,
  { signal, earlier }: Loading,
) {
  signal.throwIfAborted();
  const view = new View(screen, regions, ground);
  try {
    if (earlier && kept) view.keepTiles(earlier.view, kept);
    await inSlices(tiles, (tile) => {
      view.addTile(screen, tile);
    });
    signal.throwIfAborted();
    return view;
  } catch (error) {
    view.free();
    throw error;
  }
}

async function openBaked({ files, credentials }: MapRequest, { signal, onProgress }: Loading): Promise<OpenedMap> {
  const manifest = files.find(isManifest);
  const address = manifest && folderOf(manifest);
  if (!address)
    throw new Error("a baked map is opened by its address. Put its folder on a web server, or open the map itself");
  if (files.length > 1) throw new Error("a baked map takes no other files. Bake it again with them");
  const baked = await import("../engine/baked/opening.js");
  return baked.openBaked(manifest, address, { signal, credentials }, onProgress);
}

/** A file that only came along must never be stored or shared. A projector file may still serve an old version. */
function withoutStrays(request: MapRequest, { isUsed }: OpenedMap): MapRequest {
  const stays = ({ name }: File, index: number) => isUsed?.[index] !== false || /projector.*\.ya?ml$/i.test(name);
  return request.files.every(stays) ? request : { ...request, files: request.files.filter(stays) };
}

function endWorker({ worker }: OpenedMap): void {
  worker.end();
}

export async function load(asked: Promise<MapRequest>, loading: Loading): Promise<Loaded> {
  const { signal, isBaked, cachesTiles } = loading;
  const { connection: { worker, graphics: earlierGraphics } = {}, shared = [0, 0] } = loading.earlier ?? {};
  const earlier = worker instanceof MapVersion ? worker : undefined;
  // The engine is fetched and compiled while the map downloads.
  const engine = earlier ? new MapVersion(earlier.worker, earlier) : isBaked ? undefined : firstVersion();
  const cancel = () => engine?.end(signal.reason);
  signal.addEventListener("abort", cancel);
  const opening = asked.then((request) => {
    signal.throwIfAborted();
    if (engine && earlier) return reviseMap(earlier, shared, engine, request, loading);
    if (engine && !request.files.some(isManifest)) return openMap(engine, request, cachesTiles, loading);
    engine?.end();
    return openBaked(request, loading);
  });
  try {
    const [request, opened, gpu] = await Promise.all([asked, opening, earlierGraphics ?? graphics()]);
    return { request: withoutStrays(request, opened), opened, graphics: gpu, view: await upload(gpu, opened, loading) };
  } catch (error) {
    engine?.end();
    void Promise.allSettled([opening.then(endWorker)]);
    throw error;
  } finally {
    signal.removeEventListener("abort", cancel);
  }
}
