// Holds a point cloud, an orthophoto, vectors or background tiles. It outlasts an edit of its map, without being read again.

import type {
  Alignment,
  CloudFacts,
  Colouring,
  DatasetSummary,
  OverlayKind,
  Viewpoint,
} from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import type { Point } from "../../viewer/gestures.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { Nodes } from "./nodes.js";
import { Overlay } from "./overlay.js";
import { FIRST_FRACTION, nextFraction } from "./point-budget.js";
import { alignmentSettings, MAX_NUMBER, type Setting, type Settings, UNALIGNED } from "./settings.js";
import { hostOf, TileSource } from "./tile-source.js";

/** These name the steps of the colour scale. */
export const LINE_COLOURS = ["violet", "blue", "teal", "green", "lime", "yellow"];
export const ALL_HEIGHTS: [number, number] = [-MAX_NUMBER, MAX_NUMBER];
const MAX_POINTS = { coarse: 500_000, normal: 2_000_000, finest: 6_000_000 };
/** The ruler snaps to a point within this angle, which is about six pixels. */
const SNAP_ANGLE = 0.006;

export class Dataset extends Overlay<DatasetSummary> {
  @reactive accessor opacity = 1;
  @reactive accessor isOnTop = false;
  /** This is `height`, `intensity`, or the colour of lines. */
  @reactive accessor colour = "height";
  /** Only the points between these heights are shown. */
  @reactive accessor heights: [number, number] | undefined;
  @reactive accessor coloursLanes = false;
  @reactive accessor laneColouring: Colouring | undefined;
  @reactive accessor attribution = "";
  @reactive accessor alignment = UNALIGNED;
  @reactive accessor rise = 0;
  /** Is true while a tile server has been named, and the user has not said whether it may be asked. */
  @reactive accessor awaitsConsent = false;
  @reactive accessor tileFault: string | undefined;
  @reactive accessor tiles: TileSource | undefined;
  @reactive private accessor nodes: Nodes;
  /** Counts the alignments that the worker has taken. */
  @reactive private accessor version = 0;
  /** The device can draw this fraction of the most points. */
  @reactive private accessor pointFraction = FIRST_FRACTION;

  #hasConsent: boolean;
  #isStarted = false;
  #fetching = new AbortController();
  /** The lanes have been coloured for this version. */
  #colouredVersion: number | undefined;
  /** The worker has the network of this map. */
  #sentMap: OpenMap | undefined;
  readonly #aligning = new LatestOnly();
  readonly #colouring = new LatestOnly();
  readonly #timing = new LatestOnly();

  constructor(
    public map: OpenMap,
    readonly kind: Exclude<OverlayKind, "recording">,
    files: File[],
    address?: string,
  ) {
    super(files, address);
    [this.nodes, this.#hasConsent] = [new Nodes(map, this.slot), address === undefined];
  }

  override get name(): string {
    return this.address === undefined ? super.name : `Tiles from ${hostOf(this.address)}`;
  }

  get cloud(): CloudFacts | undefined {
    const facts = this.summary?.facts;
    return facts?.kind === "cloud" ? facts : undefined;
  }

  override get isBusy(): boolean {
    const jobs = [this.nodes, this.#aligning, this.#colouring, this.#timing];
    return (this.isShown && super.isBusy) || jobs.some((job) => job.isBusy);
  }

  override get isWanted(): boolean {
    return this.isShown || this.awaitsConsent;
  }

  get #defaults(): { opacity: number; isOnTop: boolean; colour: string } {
    const isPhoto = this.kind === "photo";
    return { opacity: isPhoto ? 0.8 : 1, isOnTop: isPhoto, colour: this.kind === "cloud" ? "height" : "violet" };
  }

  protected get ownSettings(): Setting[] {
    const { opacity, isOnTop, colour } = this.#defaults;
    return [
      ["opacity", this.opacity !== opacity && this.opacity],
      ["lanes", this.coloursLanes ? "coloured" : this.isOnTop !== isOnTop && (isOnTop ? "above" : "below")],
      ["colour", this.colour !== colour && this.colour],
      ["heights", this.heights?.join()],
      ["attribution", this.attribution !== "" && this.attribution],
      ...alignmentSettings(this.alignment, this.rise),
    ];
  }

  apply(settings: Settings): void {
    const [usual, isCloud, isWanted] = [this.#defaults, this.kind === "cloud", !settings.has("hidden")];
    const lanes = settings.word("lanes", isCloud ? ["coloured"] : ["above", "below"]);
    const [[opacity = usual.opacity], [low, high]] = [settings.numbers("opacity", 1), settings.numbers("heights", 2)];
    this.opacity = Math.max(0, Math.min(opacity, 1));
    [this.isOnTop, this.coloursLanes] = [lanes ? lanes === "below" : usual.isOnTop, lanes === "coloured"];
    this.colour = settings.word("colour", isCloud ? ["height", "intensity"] : LINE_COLOURS) ?? usual.colour;
    this.heights = low === undefined || high === undefined ? undefined : [low, high];
    this.attribution = settings.get("attribution") ?? "";
    [this.isShown, this.awaitsConsent] = [isWanted && this.#hasConsent, isWanted && !this.#hasConsent];
    this.align(...settings.alignment());
    if (this.#hasConsent && !this.#isStarted) this.#read();
  }

  /** Only this lets a tile server be asked. */
  override setShown(isShown: boolean): void {
    [this.isShown, this.awaitsConsent, this.#hasConsent] = [isShown, false, this.#hasConsent || isShown];
    this.#fetching.abort();
    this.#fetching = new AbortController();
    this.tiles?.forget();
    if (isShown && (!this.#isStarted || this.reading.state === "failed")) this.#read();
  }

  #read(): void {
    [this.#isStarted, this.#sentMap] = [true, this.map];
    void this.start(async (worker, onProgress) => {
      const [{ map, kind, files }, source] = [this, this.address ?? this.files[0]];
      const { ground } = map.view;
      await map.connection.sendSnapshot(worker);
      // A server is not asked anything for a map that cannot show its tiles.
      if (kind === "tiles" && source && map.isGeoreferenced) this.tiles = await TileSource.open(source);
      await worker.call("openDataset", kind, ground, this.tiles?.zooms ?? [0, 0], files);
      for (let fraction; (fraction = await worker.call("readDataset")) !== null;) onProgress(fraction);
      return { state: "read", summary: await worker.call("alignDataset", this.alignment, this.rise), worker };
    });
  }

  align(alignment: Alignment, rise = this.rise): void {
    const isSame = JSON.stringify([alignment, rise]) === JSON.stringify([this.alignment, this.rise]);
    [this.alignment, this.rise] = [alignment, rise];
    if (!isSame && this.#isStarted) this.#realignSoon();
  }

  #realignSoon(): void {
    void this.#aligning.run(() => this.#realign().catch(() => undefined));
  }

  /** Also gives the worker the network of a new copy of the map. */
  async #realign(): Promise<void> {
    await this.done;
    const { worker, map } = this;
    if (!worker) return;
    if (map !== this.#sentMap) {
      const { ground } = map.view;
      await map.connection.sendSnapshot(worker);
      this.#sentMap = map;
      if (!(await worker.call("moveDataset", ground))) this.#read();
    }
    const summary = await worker.call("alignDataset", this.alignment, this.rise);
    if (worker === this.worker) [this.reading, this.version] = [{ state: "read", summary, worker }, this.version + 1];
  }

  /** Keeps the picture in step. It runs while a map is shown, and again when anything that it read has changed. */
  follow(map: OpenMap, size: Point): void {
    if (map !== this.map) {
      [this.map, this.nodes, this.#colouredVersion, this.laneColouring] = [
        map,
        new Nodes(map, this.slot),
        undefined,
        undefined,
      ];
      this.#realignSoon();
    }
    const { cloud, colour, opacity, version } = this;
    const [worker, isDraped] = [this.isShown ? this.worker : undefined, this.isOnTop || map.hasTerrain];
    const maxPoints = Math.round(MAX_POINTS[map.ui.settings.detail] * this.pointFraction);
    const viewpoint = { camera: [...map.view.camera], viewport: [size.x, size.y], maxPoints } as Viewpoint;
    const look = { version, isDraped, colour: Math.max(LINE_COLOURS.indexOf(colour), 0) };
    const scale = cloud && (colour === "height" || !cloud.intensities) ? cloud.colouredHeights : [];
    const [pictureOf, onComplete] = [this.tiles && this.#pictureOf, cloud && this.#timeSoon];
    this.nodes.show(worker && { worker, viewpoint, look, isAdditive: cloud !== undefined, pictureOf, onComplete }, {
      opacity,
      isOnTop: cloud ? !this.coloursLanes : isDraped,
      ranges: [...(this.heights ?? ALL_HEIGHTS), ...scale],
    });
    const colouredVersion = worker && this.coloursLanes ? version : undefined;
    if (colouredVersion !== this.#colouredVersion) void this.#colouring.run(() => this.#colourLanes());
    this.#colouredVersion = colouredVersion;
  }

  readonly #pictureOf = async (key: [number, number, number]) => {
    const picture = await this.tiles?.picture(key, this.#fetching.signal);
    this.tileFault = this.tiles?.fault;
    return picture;
  };

  readonly #timeSoon = () => void this.#timing.run(() => this.#timeFrame());

  /** Fits the number of points to the time of the frame that shows them. */
  async #timeFrame(): Promise<void> {
    const [{ graphics, ui }, points] = [this.map, this.nodes.pointCount];
    await graphics.presenter.latest;
    // The painter's callback has run by the second one.
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    this.pointFraction = nextFraction(
      this.pointFraction,
      points / MAX_POINTS[ui.settings.detail],
      await graphics.presenter.latest,
    );
  }

  async #colourLanes(): Promise<void> {
    this.laneColouring =
      (this.coloursLanes ? await this.ask((worker) => worker.call("groundGaps")) : undefined) ?? undefined;
  }

  async snap(ray: Float64Array): Promise<[number, number, number] | undefined> {
    return (
      (this.cloud &&
        (await this.ask((worker) => worker.call("cloudPoint", ray, SNAP_ANGLE, this.heights ?? ALL_HEIGHTS)))) ??
      undefined
    );
  }

  override close(): void {
    super.close();
    this.#fetching.abort();
    this.nodes.show(undefined);
  }
}
