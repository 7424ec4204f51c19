// Shares the pieces of a large map among the worker that will own it and helpers, one for each further core.

import { transfer } from "comlink";
import { pause } from "../util/pause.js";
import { ModuleWorker } from "./client.js";
import type { ReadPiece } from "./protocol.js";

/** The owner takes in a piece in about a quarter of the time of reading it, and could not keep up with more. */
const MAX_HELPERS = 7;
/** A helper that would get fewer pieces is not worth its start. */
const MIN_PIECES_PER_WORKER = 4;
/** A worker has its next piece waiting, so that it does not idle while the page is busy. */
const REQUESTS_IN_FLIGHT = 2;
/** A helper may have been killed without a word. */
const LONGEST_WAIT_MS = 3000;

export interface PieceJob {
  owner: ModuleWorker<"engine">;
  count: number;
  /** Helpers can read only a file that is not packed. */
  file: File | undefined;
  variants: string[];
  onProgress: (fraction: number) => void;
  /** Gets each tile with the fraction of the file at which its piece ends. */
  onPreview: ((tile: Uint8Array, end: number) => void) | undefined;
}

/** The owner reads any piece that is still lacking after this, so a helper that fails costs only time. */
export async function readPieces({ owner, count, file, variants, onProgress, onPreview }: PieceJob): Promise<void> {
  let [next, done] = [0, 0];
  async function work(read: (index: number) => Promise<ReadPiece | null>): Promise<void> {
    const oneByOne = async () => {
      while (next < count) {
        const index = next++;
        const piece = await read(index);
        if (!piece) next = count;
        if (piece?.preview) onPreview?.(piece.preview, (index + 1) / count);
        onProgress(++done / count);
      }
    };
    await Promise.all(Array.from({ length: REQUESTS_IN_FLIGHT }, oneByOne));
  }
  const wantsPreview = onPreview !== undefined;
  const inFlight: Promise<unknown>[] = [];
  const relay = async (helper: ModuleWorker<"engine">, index: number) => {
    const { read, piece } = await helper.use((remote) => remote.readPieceForOther(index, wantsPreview));
    // The helper goes on meanwhile. Messages keep their order, so the owner has the piece before it opens the map.
    void Promise.allSettled([owner.use((remote) => remote.receivePiece(index, transfer(piece, [piece.buffer])))]);
    return read;
  };
  const help = async (helper: ModuleWorker<"engine">, file: File) => {
    await helper.call("load", variants, true, [file]);
    await work((index) => {
      const relaying = relay(helper, index);
      inFlight.push(relaying);
      return relaying;
    });
  };
  const workers = Math.min(navigator.hardwareConcurrency, MAX_HELPERS + 1, Math.floor(count / MIN_PIECES_PER_WORKER));
  const over = new AbortController();
  const start = (file: File) => ModuleWorker.once("engine", (helper) => help(helper, file), over.signal);
  void Promise.allSettled(file ? Array.from({ length: Math.max(workers - 1, 0) }, () => start(file)) : []);
  try {
    await work((index) => owner.use((remote) => remote.readPiece(index, wantsPreview)));
    await Promise.race([Promise.allSettled(inFlight), pause(LONGEST_WAIT_MS)]);
  } finally {
    over.abort();
  }
}
