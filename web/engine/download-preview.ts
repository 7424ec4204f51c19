// Outlines the roads in the start of a map's file, while the rest is still being downloaded.

import { ModuleWorker } from "./client.js";

/** A quicker download is not worth a worker. */
const DELAY_MS = 300;
/** Up to a size, the engine cuts any file into pieces of this size. */
const PIECE_BYTES = 2 ** 20;
const MAX_PIECES = 250;
/** A piece ends with the record that is open at its cut, which is almost always within this many bytes. */
const OVERHANG_BYTES = 2 ** 18;

export class DownloadPreview {
  /** The roads in this many bytes have been shown. */
  shownBytes = 0;

  readonly #start = performance.now();
  #worker: ModuleWorker<"engine"> | undefined;
  #isBusy = false;
  #isOver = false;

  constructor(private readonly show: (tile: Uint8Array) => void) {}

  /** Parts that arrive while earlier ones are being read are read with the next. */
  readonly take = (parts: readonly Blob[]): void => {
    if (this.#isBusy || this.#isOver || performance.now() - this.#start < DELAY_MS) return;
    const file = new File([new Blob([...parts]).slice(0, MAX_PIECES * PIECE_BYTES)], "");
    if (file.size < this.shownBytes + PIECE_BYTES + OVERHANG_BYTES) return;
    this.#isBusy = true;
    // A file that is packed, or at fault, gets no preview. The load itself says what is wrong.
    this.#read(file).then(() => (this.#isBusy = false), this.end.bind(this));
  };

  async #read(file: File): Promise<void> {
    const worker = (this.#worker ??= new ModuleWorker("engine"));
    await worker.call("load", [], true, [file]);
    while (this.shownBytes + PIECE_BYTES + OVERHANG_BYTES <= file.size) {
      const preview = (await worker.call("readPiece", this.shownBytes / PIECE_BYTES, true))?.preview;
      if (!preview) throw new Error("the piece has no roads to show");
      this.show(preview);
      this.shownBytes += PIECE_BYTES;
    }
  }

  end(): void {
    this.#isOver = true;
    this.#worker?.end();
  }
}
