// Shares the pieces of a large map among the worker that will own it and helpers, one for each further core.

import { transfer } from "comlink";
import { ModuleWorker } from "./client.js";
import type { ReadPiece } from "./protocol.js";

/** The owner takes in a piece in about a quarter of the time of reading it, and could not keep up with more. */
const MAX_HELPERS = 7;
/** A helper that would get fewer pieces is not worth its start. */
const MIN_PIECES_PER_WORKER = 4;
/** A worker has its next piece waiting, so that it does not idle while the page is busy. */
const REQUESTS_IN_FLIGHT = 2;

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
  const handovers: Promise<unknown>[] = [];
  const help = async (helper: ModuleWorker<"engine">, file: File) => {
    await helper.call("load", variants, true, [file]);
    await work(async (index) => {
      const { read, piece } = await helper.use((remote) => remote.readPieceForOther(index, wantsPreview));
      const handover = owner.use((remote) => remote.receivePiece(index, transfer(piece, [piece.buffer])));
      handovers.push(Promise.allSettled([handover]));
      return read;
    });
  };
  const workers = Math.min(navigator.hardwareConcurrency, MAX_HELPERS + 1, Math.floor(count / MIN_PIECES_PER_WORKER));
  const start = (file: File) => ModuleWorker.once("engine", (helper) => help(helper, file), owner.ended);
  const helping = Promise.allSettled(file ? Array.from({ length: Math.max(workers - 1, 0) }, () => start(file)) : []);
  await work((index) => owner.use((remote) => remote.readPiece(index, wantsPreview)));
  await helping;
  await Promise.all(handovers);
}
