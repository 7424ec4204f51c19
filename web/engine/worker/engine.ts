// Serves the engine module. The steps of opening a map are joined here, so that none waits for a busy page.

import { expose } from "comlink";
import init, { request } from "../../generated/engine.js";
import { filesOf, sizeOf } from "../files.js";
import type { MapRequest } from "../map-request.js";
import type { SharedEnds } from "../files.js";
import { ENGINE_FLAGS, type EngineRequests, type FileContent, MIN_PIECE_BYTES } from "../protocol.js";
import { copyForCache, findTiles, type FirstPicture, MIN_BYTES_CACHED } from "../tile-cache.js";
import type { Progress } from "./host.js";
import { moduleServer, moved } from "./server.js";

/** The page does these steps of opening a map, since only it can start other workers. */
export interface Opening {
  progress(fraction: number): void;
  decodeElevation(files: File[]): Promise<Blob>;
  readPieces(count: number, sharedFile: string | null, wantsPreview: boolean): Promise<void>;
}

const server = moduleServer({ init, request }, ENGINE_FLAGS);

type Answer = <Name extends keyof EngineRequests>(
  name: Name,
  values: Parameters<EngineRequests[Name]>,
  progress?: Progress,
) => ReturnType<EngineRequests[Name]>;

const answerOf = (version: number) => (name: string, values: unknown[], progress?: Progress) => {
  server.answer("chooseVersion", [version]);
  return server.answer(name, values, progress);
};

/** Asks the version of the map that the worker was started for. */
const answer = answerOf(0) as Answer;

const progressOf = (page: Opening) => (fraction: number) => {
  page.progress(fraction);
};

const decodedElevation = async (files: FileContent[], page: Opening) =>
  files.length > 0 ? [await page.decodeElevation(filesOf(files))] : [];

/** Says for each file whether the map is read from it. The engine chooses as it does in `load`, without the sizes. */
function usedAmong(files: File[]): boolean[] {
  const names = files.map(({ name }) => name);
  const chosen = files.length > 1 ? answer("selectFiles", [names, [], files]) : [];
  return files.map((_, index) => chosen.length === 0 || chosen.includes(index));
}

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

  async request(id: number, name: string, values: unknown[], version = 0) {
    if (isUnread) await finish();
    return server.enqueue(id, name, () => answerOf(version)(name, values));
  },

  // The next three are for `Opening.readPieces`, and so must not wait for the map to be read.
  readPiece: (index: number, wantsPreview: boolean) => moved(answer("readPiece", [index, wantsPreview])),

  readPieceForOther(index: number, wantsPreview: boolean) {
    return moved({ read: answer("readPiece", [index, wantsPreview]), piece: answer("sendPiece", [index]) });
  },

  receivePiece(index: number, piece: Uint8Array<ArrayBuffer>) {
    answer("receivePiece", [index, piece]);
  },

  /** With the name of a `build`, a large map's first tiles are cached, and cached ones are returned without reading. */
  async open({ files, isDraped, variants }: MapRequest, build: string | undefined, page: Opening) {
    const { elevation, pieceCount, sharedFile } = answer("load", [variants, false, files]);
    const isLarge = Math.max(sizeOf(files), pieceCount * MIN_PIECE_BYTES) >= MIN_BYTES_CACHED;
    const read = async (progress: Progress | undefined, wantsPreview: boolean) => {
      const reading = isLarge ? page.readPieces(pieceCount, sharedFile, wantsPreview) : undefined;
      const [decoded] = await Promise.all([decodedElevation(elevation, page), reading]);
      return answer("open", [isDraped, decoded], progress);
    };
    const progress = progressOf(page);
    const listing = files.map(({ name, size }) => [name, size]);
    const key = build && sizeOf(files) >= MIN_BYTES_CACHED && [build, listing, isDraped, variants].join();
    const fingerprint = () => answer("fingerprint", [files]);
    const cached = key ? await findTiles(key, fingerprint) : undefined;
    const picture: FirstPicture = cached ?? { ...(await read(progress, true)), ...answer("firstTiles", [], progress) };
    const store = key && !cached ? copyForCache(key, files[0]?.name ?? "", picture) : undefined;
    isUnread = cached !== undefined;
    deferred = async (progress) => {
      if (cached) await read(progress, false);
      answer("keepText", []);
      await store?.(fingerprint);
    };
    return moved({ ...picture, isRead: !cached, isUsed: usedAmong(files) });
  },

  /** Does what `open` has put off. */
  finish,

  /** Opens an edited map as another `version`, beside an `earlier` one. */
  async revise(
    { files, isDraped, variants }: MapRequest,
    earlier: number,
    shared: SharedEnds,
    version: number,
    page: Opening,
  ) {
    if (isUnread) await finish();
    answerOf(earlier)("addVersion", [version, ...shared]);
    const answer = answerOf(version) as Answer;
    const progress = progressOf(page);
    const decoded = await decodedElevation(answer("load", [variants, false, files]).elevation, page);
    const opened = answer("open", [isDraped, decoded], progress);
    return moved({ ...opened, ...answer("firstTiles", [], progress), isRead: true });
  },
};

export type EngineApi = typeof engineApi;

expose(engineApi);
