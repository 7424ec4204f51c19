// Holds one recording on one map. It has a worker of its own, so that removing it stops its work and frees its memory.

import { ModuleWorker } from "../../engine/client.js";
import type {
  OpenQuestion,
  PathColouring,
  PathsPicture,
  ReplayPicture,
  ReplaySummary,
  TrackOptions,
} from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";

const AS_IN_THE_FILE: TrackOptions = {
  columns: [],
  timeUnit: null,
  headingUnit: null,
  frameRate: null,
  topic: null,
  alignment: { axes: "map", turn: 0, shift: [0, 0] },
};

export type Reading =
  | { state: "reading"; fraction: number }
  | { state: "asking"; asked: OpenQuestion }
  | { state: "failed"; cause: string }
  | { state: "read"; summary: ReplaySummary; worker: ModuleWorker<"tools"> };

export class Recording {
  @reactive accessor reading: Reading = { state: "reading", fraction: 0 };
  @reactive accessor options = AS_IN_THE_FILE;
  @reactive accessor isShown = true;
  @reactive accessor showsPaths = true;
  @reactive accessor colouring: PathColouring = "speed";
  @reactive accessor legend: PathsPicture["legend"] = [];
  /** Holds the road users that are on screen. */
  @reactive accessor picture: ReplayPicture | undefined;

  #worker: ModuleWorker<"tools"> | undefined;
  readonly #placing = new LatestOnly();
  readonly #tracing = new LatestOnly();

  /** The paths and the trails take `slot` and the next one among the view's lines. */
  constructor(
    private readonly map: OpenMap,
    readonly file: File,
    readonly slot: number,
  ) {}

  get summary(): ReplaySummary | undefined {
    return this.reading.state === "read" ? this.reading.summary : undefined;
  }

  get worker(): ModuleWorker<"tools"> | undefined {
    return this.reading.state === "read" ? this.reading.worker : undefined;
  }

  get isBusy(): boolean {
    return this.reading.state === "reading" || this.#placing.isBusy || this.#tracing.isBusy;
  }

  /** Reads the file anew with some other options. */
  async read(changes: Partial<TrackOptions> = {}): Promise<void> {
    const { connection } = this.map;
    const worker = new ModuleWorker("tools");
    const before = this.#worker;
    [this.#worker, this.options, this.reading] = [
      worker,
      { ...this.options, ...changes },
      { state: "reading", fraction: 0 },
    ];
    before?.end();
    worker.endWith(connection.ended);
    worker.ended.addEventListener("abort", () => {
      if (this.#worker === worker && !connection.isGone) this.#fail(worker.ended.reason);
    });
    try {
      await connection.sendSnapshot(worker);
      const asked = await worker.call("openReplay", this.options, [this.file]);
      if (asked) this.#stop({ state: "asking", asked });
      while (this.#worker === worker && !this.summary) {
        const { fraction, summary } = await worker.call("readReplay");
        this.reading = summary ? { state: "read", summary, worker } : { state: "reading", fraction };
      }
    } catch (error) {
      if (this.#worker === worker) this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#stop({ state: "failed", cause: messageOf(error) });
  }

  #stop(reading: Reading): void {
    const worker = this.#worker;
    [this.#worker, this.reading] = [undefined, reading];
    worker?.end();
  }

  close(): void {
    this.#fail(new Error("it has been removed"));
    void this.place(0, null);
    void this.trace(null);
  }

  /** Resolves to nothing while the recording is hidden or unread. A worker that ends reports that itself. */
  async #ask<T>(request: (worker: ModuleWorker<"tools">) => Promise<T>): Promise<T | undefined> {
    const { worker, isShown } = this;
    return worker && isShown ? request(worker).catch(() => undefined) : undefined;
  }

  #setLines(slot: number, tile: Uint8Array | null | undefined): void {
    const { view, connection } = this.map;
    if (!connection.isGone) view.setOverlayLines(connection.graphics.screen, slot, tile);
  }

  /** Shows the road users at a time of the file. */
  place(time: number, selected: number | null): Promise<void> {
    return this.#placing.run(async () => {
      this.picture = await this.#ask((worker) => worker.call("replayAt", time, selected));
      this.#setLines(this.slot + 1, this.picture?.trails);
    });
  }

  /** Shows the paths, as they are styled now. */
  trace(selected: number | null): Promise<void> {
    const { colouring, showsPaths } = this;
    return this.#tracing.run(async () => {
      const paths = await this.#ask((worker) => worker.call("replayPaths", colouring, showsPaths, selected));
      this.legend = paths?.tile ? paths.legend : [];
      this.#setLines(this.slot, paths?.tile);
    });
  }
}
