// Opens a map in an engine worker.

import { proxy } from "comlink";
import { ASSETS, IS_SAVED_PAGE } from "../assets.js";
import { ModuleWorker } from "./client.js";
import type { MapRequest } from "./map-request.js";
import type { FirstPicture } from "./tile-cache.js";

export type EngineWorker = ModuleWorker<"engine">;

/** A map whose tiles came from the cache is not read yet. */
export type OpenedMap = FirstPicture & { isRead: boolean };

const SPARE_DELAY_MS = 1000;

let spare: EngineWorker | undefined;

/** What has killed one worker may have killed the spare one too, whose death is not known yet. */
export function discardSpareWorker(): void {
  spare?.end();
}

const newWorker = () => new ModuleWorker("engine", discardSpareWorker);

/** Starts a worker ahead of need, once the first frames of the present map are done. */
export function prepareWorker(): void {
  setTimeout(() => (spare ??= newWorker()), SPARE_DELAY_MS);
}

export function takeWorker(): EngineWorker {
  const worker = spare && !spare.ended.aborted ? spare : newWorker();
  spare = undefined;
  return worker;
}

export function openMap(
  worker: EngineWorker,
  request: MapRequest,
  cachesTiles: boolean,
  progress: (fraction: number) => void,
): Promise<OpenedMap> {
  // The module's address has a hash, so one build never uses the tiles of another.
  const build = cachesTiles && !IS_SAVED_PAGE ? ASSETS.engine.pathname : undefined;
  const decodeElevation = async (files: File[]) =>
    (await ModuleWorker.once("tools", (tools) => tools.call("decodeElevation", files), worker.ended)).blob;
  return worker.use((remote) => remote.open(request, build, proxy(progress), proxy(decodeElevation)));
}
