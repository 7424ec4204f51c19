// Holds one recording on one map.

import type {
  PathColouring,
  PathsPicture,
  Quantity,
  ReplayPicture,
  ReplaySummary,
  TimeUnit,
  TrackOptions,
} from "../../engine/protocol.js";
import { keysOf } from "../../util/collections.js";
import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { Overlay } from "./overlay.js";
import { alignmentSettings, type Setting, type Settings, UNALIGNED } from "./settings.js";

export const QUANTITIES: Record<Quantity, string> = {
  time: "Time",
  track: "Id",
  x: "x",
  y: "y",
  z: "z",
  lat: "Latitude",
  lon: "Longitude",
  heading: "Heading",
  speed: "Speed",
};
export const TIME_UNITS: Record<TimeUnit, string> = {
  s: "Seconds",
  ms: "Milliseconds",
  us: "Microseconds",
  ns: "Nanoseconds",
};

export class Recording extends Overlay<ReplaySummary> {
  @reactive accessor options: TrackOptions = {
    columns: [],
    timeUnit: null,
    headingUnit: null,
    frameRate: null,
    topic: null,
    alignment: UNALIGNED,
  };
  @reactive accessor showsPaths = true;
  @reactive accessor colouring: PathColouring = "speed";
  @reactive accessor legend: PathsPicture["legend"] = [];
  /** Holds the road users that are on screen. */
  @reactive accessor picture: ReplayPicture | undefined;
  /** Holds the label of the track that is selected, or that will be once the file is read. */
  @reactive accessor track: string | undefined;

  #isStarted = false;
  readonly #placing = new LatestOnly();
  readonly #tracing = new LatestOnly();

  constructor(
    private readonly map: OpenMap,
    files: File[],
  ) {
    super(files);
  }

  override get isBusy(): boolean {
    return super.isBusy || this.#placing.isBusy || this.#tracing.isBusy;
  }

  protected get ownSettings(): Setting[] {
    const { columns, timeUnit, headingUnit, frameRate, topic, alignment } = this.options;
    return [
      ["colour", this.showsPaths ? this.colouring !== "speed" && this.colouring : "none"],
      ["track", this.track],
      ...columns.map((column): Setting => ["column", column.join("=")]),
      ["time-unit", timeUnit],
      ["heading-unit", headingUnit],
      ["frame-rate", frameRate],
      ["topic", topic],
      ...alignmentSettings(alignment),
    ];
  }

  apply(settings: Settings): void {
    const colour = settings.word("colour", ["speed", "time", "offset", "none"] as const) ?? "speed";
    [this.isShown, this.showsPaths, this.track] = [
      !settings.has("hidden"),
      colour !== "none",
      settings.get("track") ?? undefined,
    ];
    if (colour !== "none") this.colouring = colour;
    const columns = settings.getAll("column").flatMap((text): TrackOptions["columns"] => {
      const quantity = keysOf(QUANTITIES).find((each) => text.startsWith(`${each}=`));
      return quantity ? [[quantity, text.slice(quantity.length + 1)]] : [];
    });
    const options: TrackOptions = {
      columns,
      timeUnit: settings.word("time-unit", keysOf(TIME_UNITS)) ?? null,
      headingUnit: settings.word("heading-unit", ["rad", "deg", "compass"] as const) ?? null,
      frameRate: settings.numbers("frame-rate", 1).find((rate) => rate > 0) ?? null,
      topic: settings.get("topic"),
      alignment: settings.alignment()[0],
    };
    if (!this.#isStarted || JSON.stringify(options) !== JSON.stringify(this.options)) void this.read(options);
  }

  /** Reads the file anew with some other options. */
  read(changes: Partial<TrackOptions>): Promise<void> {
    [this.options, this.#isStarted] = [{ ...this.options, ...changes }, true];
    return this.start(async (worker, onProgress) => {
      await this.map.connection.sendSnapshot(worker);
      const asked = await worker.call("openReplay", this.options, this.files);
      if (asked) return { state: "asking", asked };
      for (;;) {
        const { fraction, summary } = await worker.call("readReplay");
        if (summary && !summary.span) this.colouring = "offset";
        if (summary) return { state: "read", summary, worker };
        onProgress(fraction);
      }
    });
  }

  override close(): void {
    super.close();
    void this.place(0, null);
    void this.trace(null);
  }

  #setLines(slot: number, tile: Uint8Array | null | undefined): void {
    const { view, connection } = this.map;
    if (!connection.isGone) view.setOverlayLines(connection.graphics.screen, slot, tile);
  }

  /** Shows the road users at a time of the file. */
  place(time: number, selected: number | null): Promise<void> {
    return this.#placing.run(async () => {
      this.picture = await this.ask((worker) => worker.call("replayAt", time, selected));
      this.#setLines(this.slot + 1, this.picture?.trails);
    });
  }

  /** Shows the paths, as they are styled now. */
  trace(selected: number | null): Promise<void> {
    const { colouring, showsPaths } = this;
    return this.#tracing.run(async () => {
      const paths = await this.ask((worker) => worker.call("replayPaths", colouring, showsPaths, selected));
      this.legend = paths?.tile ? paths.legend : [];
      this.#setLines(this.slot, paths?.tile);
    });
  }
}
