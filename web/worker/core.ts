// What every worker does with the one map that it owns. Internal: not a public interface.

import { transfer } from "comlink";
import init, { check, type Files, OpenMap } from "../generated/engine.js";
import { driveApi } from "./drive.js";
import { editsApi } from "./edits.js";
import { filesOf, passedOver, read, select } from "./files.js";
import { sizeOf } from "./file-facts.js";
import { inspectorApi } from "./inspector.js";
import { buffersOf, findPicture, type FirstPicture, LEAST_BYTES_KEPT, packPicture } from "./pictures.js";

/** What a map is opened from. */
export interface MapRequest {
  files: File[];
  /** Whether it is laid on its elevation model. */
  isDraped: boolean;
  hasTemporaryLanes: boolean;
}

type Progress = (share: number) => void;

let map: OpenMap | undefined;
/** What has been put off until the first picture is on screen. */
let putOff: ((progress: Progress) => unknown) | undefined;

function finish(progress: Progress): unknown {
  const task = putOff;
  putOff = undefined;
  return task?.(progress);
}

export function opened(): OpenMap {
  if (!map) finish(() => undefined);
  if (!map) throw new Error("no map is open");
  return map;
}

const open = (bytes: Files, { isDraped, hasTemporaryLanes }: MapRequest, progress: Progress) =>
  (map = new OpenMap(bytes, isDraped, hasTemporaryLanes, progress));

function openLater(bytes: Files, request: MapRequest): void {
  putOff = (progress) => {
    open(bytes, request, progress).divide();
  };
}

function firstPicture(map: OpenMap, files: File[], progress: Progress): FirstPicture {
  const meshed = map.mesh(progress);
  const { regions, tiles, ground } = meshed;
  meshed.free();
  const facts = { info: map.info(), hasTerrain: map.hasTerrain(), offersTemporaryLanes: map.offersTemporaryLanes() };
  const unusedFiles = [...map.unusedFiles(), ...passedOver(files, facts.info.format)];
  return { ...facts, unusedFiles, ground, regions, tiles };
}

export const coreApi = {
  ...inspectorApi(opened),
  ...driveApi(opened),
  ...editsApi(opened),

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

  selectFiles: select,

  check: async (files: File[]) => check(await read(files)),

  /**
   * With the name of a `build`, a large map's picture is kept, and one that has been kept is given unread.
   * Null where the map needs the full engine, and this is the core.
   */
  async open(request: MapRequest, build: string | undefined, progress: Progress) {
    const { files, isDraped, hasTemporaryLanes } = request;
    const bytes = await read(files);
    if (!bytes.areReadable()) return null;
    const isKept = build !== undefined && sizeOf(files) >= LEAST_BYTES_KEPT;
    const key = isKept ? [build, bytes.fingerprint(), files.length, isDraped, hasTemporaryLanes].join() : undefined;
    const stored = key === undefined ? undefined : await findPicture(key);
    const picture = stored ?? firstPicture(open(bytes, request, progress), files, progress);
    if (stored) openLater(bytes, request);
    else if (key !== undefined) putOff = packPicture(key, files[0]?.name ?? "", picture);
    return transfer({ ...picture, isRead: !stored }, buffersOf(picture));
  },

  /** In place of `open`, where the page has the picture. */
  async adopt(request: MapRequest) {
    openLater(await read(request.files), request);
  },

  /** Does what `open` or `adopt` has put off. */
  async finish(progress: Progress) {
    await finish(progress);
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

  cutOut(names: string[]) {
    const cut = opened().cutOut(names);
    const { text, ending, count } = cut;
    cut.free();
    return { text, ending, count };
  },

  elevationFiles: async (files: File[]) => filesOf((await read(files)).elevationFiles()),
  hasGeoreference: () => opened().hasGeoreference(),
  excerpt: (focus: number, [start, end]: [number, number]) => opened().excerpt(focus, start, end),
  pick: (ray: Float64Array) => opened().pick(ray),
  inspect: (name: string) => opened().inspect(name),
  inspectNear: (name: string, point: number[]) => opened().inspectNear(name, Float64Array.from(point)),
  locate: (x: number, y: number, z?: number) => opened().locate(x, y, z),
};

export type CoreApi = typeof coreApi;
export type Opened = NonNullable<Awaited<ReturnType<CoreApi["open"]>>>;
