// Serves the engine module. The steps of opening a map are joined here, so that none waits for a busy page.

import { expose } from "comlink";
import init, { request } from "../../generated/engine.js";
import { filesOf, sizeOf } from "../files.js";
import type { MapRequest } from "../map-request.js";
import { ENGINE_FLAGS, type EngineRequests } from "../protocol.js";
import { copyForCache, findTiles, type FirstPicture, MIN_BYTES_CACHED } from "../tile-cache.js";
import type { Progress } from "./host.js";
import { moduleServer, moved } from "./server.js";

const server = moduleServer({ init, request }, ENGINE_FLAGS);

const answer = server.answer as <Name extends keyof EngineRequests>(
  name: Name,
  values: Parameters<EngineRequests[Name]>,
  progress?: Progress,
) => ReturnType<EngineRequests[Name]>;

/** This task is put off until the first picture is on screen. */
let deferred: ((progress?: Progress) => unknown) | undefined;
/** Requests wait for a map that was drawn from the cache to be read. */
let isUnread = false;
let finishing: Promise<unknown> | undefined;

async function runDeferred(progress?: Progress): Promise<void> {
  const task = deferred;
  deferred = undefined;
  await task?.(progress);
}

const finish = (progress?: Progress) => (finishing ??= runDeferred(progress));

const engineApi = {
  ...server.api,

  async request(id: number, name: string, values: unknown[]) {
    if (isUnread) await finish();
    return server.api.request(id, name, values);
  },

  /** With the name of a `build`, a large map's first tiles are cached, and cached ones are returned without reading. */
  async open(
    { files, isDraped, variants }: MapRequest,
    build: string | undefined,
    progress: Progress,
    decodeElevation: (files: File[]) => Promise<Blob>,
  ) {
    const loaded = answer("load", [build !== undefined && sizeOf(files) >= MIN_BYTES_CACHED, files]);
    const elevation = filesOf(loaded.elevation);
    const read = async (progress?: Progress) => {
      const decoded = elevation.length > 0 ? [await decodeElevation(elevation)] : [];
      return answer("open", [isDraped, variants, decoded], progress);
    };
    const key = loaded.fingerprint && [build, loaded.fingerprint, files.length, isDraped, variants].join();
    const cached = key ? await findTiles(key) : undefined;
    const picture: FirstPicture = cached ?? { ...(await read(progress)), ...answer("firstTiles", [], progress) };
    isUnread = cached !== undefined;
    if (cached) deferred = read;
    else if (key) deferred = copyForCache(key, files[0]?.name ?? "", picture);
    return moved({ ...picture, isRead: !cached });
  },

  /** Does what `open` has put off. */
  finish,
};

export type EngineApi = typeof engineApi;

expose(engineApi);
