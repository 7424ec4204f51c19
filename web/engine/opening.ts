// Opens a map in an engine worker.

import type { SharedEnds } from "./files.js";
import { proxy } from "comlink";
import { ASSETS, IS_SAVED_PAGE } from "../assets.js";
import { type MapWorker, ModuleWorker } from "./client.js";
import type { MapRequest } from "./map-request.js";
import { MapVersion } from "./map-version.js";
import { type PieceJob, readPieces } from "./pieces.js";
import type { FirstPicture } from "./tile-cache.js";
import type { Opening } from "./worker/engine.js";

type EngineWorker = ModuleWorker<"engine">;

export interface OpenedMap extends FirstPicture {
  worker: MapWorker;
  /** Only a baked map has this, the name of the file that it was made from. */
  bakedName?: string;
  /** An edited map keeps these tiles of the version before. */
  kept?: Uint8Array;
  /** Says for each of the request's files whether the map is read from it. Without this list, all are. */
  isUsed?: boolean[];
  /** A map whose tiles came from the cache is not read yet. */
  isRead: boolean;
  /** Does what has been put off until the first picture is on screen. */
  finish: (progress: (fraction: number) => void) => Promise<unknown>;
}

const SPARE_DELAY_MS = 1000;
/** This fraction of a load is reading its pieces, as in the engine's own reports. */
const PARSING = 0.48;
/** Each report has the page drawn again, which takes time from the load where cores are few. */
const PROGRESS_MS = 200;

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

export function firstVersion(): MapVersion {
  const worker = spare && !spare.ended.aborted ? spare : newWorker();
  spare = undefined;
  return new MapVersion(worker);
}

export interface OpeningListener {
  onProgress: (fraction: number) => void;
  /** Gets rough tiles of a large map's roads while it is being read. */
  onPreview?: PieceJob["onPreview"];
}

function pageSteps({ worker, ended }: MapVersion, request: MapRequest, listener: OpeningListener): Opening {
  return proxy({
    progress(fraction) {
      listener.onProgress(fraction);
    },
    decodeElevation: async (files) =>
      (await ModuleWorker.once("tools", (tools) => tools.call("decodeElevation", files), ended)).blob,
    readPieces(count, sharedFile, wantsPreview) {
      let reportedAt = performance.now();
      return readPieces({
        owner: worker,
        count,
        file: request.files.find(({ name }) => name === sharedFile),
        variants: request.variants,
        onProgress(fraction) {
          if (performance.now() - reportedAt < PROGRESS_MS) return;
          reportedAt = performance.now();
          listener.onProgress(PARSING * fraction);
        },
        onPreview: wantsPreview ? listener.onPreview : undefined,
      });
    },
  } satisfies Opening);
}

export async function openMap(
  version: MapVersion,
  request: MapRequest,
  cachesTiles: boolean,
  listener: OpeningListener,
): Promise<OpenedMap> {
  // The module's address has a hash, so one build never uses the tiles of another.
  const build = cachesTiles && !IS_SAVED_PAGE ? ASSETS.engine.pathname : undefined;
  const [{ worker, ended }, own] = [version, { ...listener }];
  const picture = await worker.use((remote) => remote.open(request, build, pageSteps(version, request, own)), ended);
  const finish = (progress: (fraction: number) => void) => {
    own.onProgress = progress;
    return worker.use((remote) => remote.finish(proxy(progress)), ended);
  };
  return { ...picture, worker: version, finish };
}

/** Opens an edited map in the worker of its `earlier` version. */
export async function reviseMap(
  earlier: MapVersion,
  shared: SharedEnds,
  version: MapVersion,
  request: MapRequest,
  listener: OpeningListener,
): Promise<OpenedMap> {
  await version.waitForRoom();
  const page = pageSteps(version, request, listener);
  const picture = await version.worker.use(
    (remote) => remote.revise(request, earlier.number, shared, version.number, page),
    version.ended,
  );
  // An edited file is in memory already, so the worker need not keep its text.
  return { ...picture, worker: version, finish: () => Promise.resolve() };
}
