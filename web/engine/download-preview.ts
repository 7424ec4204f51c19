// Outlines the roads in the start of a map's file, while the rest is still being downloaded.

import { ModuleWorker } from "./client.js";
import { MAX_PIECES, MIN_PIECE_BYTES } from "./protocol.js";

/** A quicker download is not worth a worker. */
const DELAY_MS = 300;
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
    const file = new File([new Blob([...parts]).slice(0, MAX_PIECES * MIN_PIECE_BYTES)], "");
    if (file.size < this.shownBytes + MIN_PIECE_BYTES + OVERHANG_BYTES) return;
    this.#isBusy = true;
    // A file that is packed, or at fault, gets no preview. The load itself says what is wrong.
    this.#read(file).then(() => (this.#isBusy = false), this.end.bind(this));
  };

  async #read(file: File): Promise<void> {
    const worker = (this.#worker ??= new ModuleWorker("engine"));
    await worker.call("load", [], true, [file]);
    while (this.shownBytes + MIN_PIECE_BYTES + OVERHANG_BYTES <= file.size) {
      const preview = (await worker.call("readPiece", this.shownBytes / MIN_PIECE_BYTES, true))?.preview;
      if (!preview) throw new Error("the piece has no roads to show");
      this.show(preview);
      this.shownBytes += MIN_PIECE_BYTES;
    }
  }

  end(): void {
    this.#isOver = true;
    this.#worker?.end();
  }
}
