import { proxy } from "comlink";
import type { Candidate } from "../generated/Candidate.js";
import type { Location } from "../generated/Location.js";
import type { Summary } from "../generated/Summary.js";
import type { View } from "../generated/view-webgpu.js";
import { MapWorker } from "../worker/client.js";
import type { MapRequest, Opened } from "../worker/core.js";
import { sizeOf } from "../worker/file-facts.js";
import { Car } from "./car.js";
import { Connection, type MapListener } from "./connection.js";
import { type Entry, Findings } from "./findings.js";
import type { Point } from "./gestures.js";
import type { Graphics } from "./graphics.js";
import { Labels } from "./labels.js";
import type { Loaded } from "./load.js";
import { mapName, unsavedFiles } from "./map-source.js";
import { type Marker, markerAt } from "./markers.js";
import type { Wishes } from "./options.js";
import { Outline } from "./outline.js";
import { Plots } from "./plots.js";
import { Routing } from "./routing.js";
import { Ruler } from "./ruler.js";
import { Search } from "./search.js";
import { Selection } from "./selection.js";
import type { Settings } from "./settings.js";
import { SourceView } from "./source-view.js";
import { Styling } from "./styling.js";

/** Leaves the processor to the first frames. */
const FIRST_FRAMES_MS = 500;

/** Checking takes as much memory again as the map does. */
const MOST_BYTES_CHECKED_UNASKED = 256 * 2 ** 20;

/** What the copies of one map share, as when an edit puts a new copy in the place of the old. */
export interface Lineage {
  latest: OpenMap;
  /** Whether edits have been typed or chosen that are not in its files yet. */
  hasOpenEdits: boolean;
  /** Resolves once the edits that wait their turn have been made. */
  queuedEdits?: Promise<unknown>;
}

/** One map: the worker that owns it, its view on the GPU, and the state of its panels. */
export class OpenMap {
  readonly name: string;
  readonly info: Opened["info"];
  readonly request: MapRequest;
  readonly hasTerrain: boolean;
  readonly offersTemporaryLanes: boolean;
  /** A sentence on each file beside the map that is not used. */
  readonly unusedFiles: string[];
  readonly isEmpty: boolean;
  readonly connection: Connection;
  readonly view: View;
  readonly selection: Selection;
  readonly findings: Findings;
  readonly source: SourceView;
  readonly car: Car;
  readonly routing: Routing;
  readonly search: Search;
  readonly outline: Outline;
  readonly plots: Plots;
  readonly labels: Labels;
  readonly ruler: Ruler;
  readonly styling: Styling;
  /** Fetched when it is first shown; null while it is on its way. */
  summary: Summary | null | undefined;
  /** As last drawn. */
  markers: Marker[] = [];
  /** The position that was last searched for, where nothing is. */
  beacon: [number, number, number] | null = null;
  /** Whether the note on its coordinates has been put away. */
  isIntroduced = false;
  /** How much has been read, of a map whose picture was stored or sketched. Until all has, questions wait. */
  shareRead: number | undefined;
  hasBeenShown = false;
  isClosed = false;
  lineage: Lineage = { latest: this, hasOpenEdits: false };

  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** While finer tiles are on their way. */
  #isRefining = false;
  /** Checking reads the map again, so it waits until its findings could be seen. */
  #isCheckDue = false;

  constructor({ worker, graphics, request, opened, view }: Loaded, listener: MapListener) {
    const connection = (this.connection = new Connection(worker, request, graphics, listener));
    this.request = request;
    this.info = opened.info;
    this.name = mapName(request.files, opened.info);
    this.hasTerrain = opened.hasTerrain;
    this.offersTemporaryLanes = opened.offersTemporaryLanes;
    this.unusedFiles = opened.unusedFiles;
    this.isEmpty = opened.tiles.length === 0;
    this.view = view;
    this.selection = new Selection(connection, this.view, async ({ id, span, lane }) => {
      this.beacon = null;
      void this.source.follow(span);
      if (lane) await this.routing.offer(id);
    });
    this.findings = new Findings(() => {
      listener.onRedraw();
      listener.onChange();
    });
    this.source = new SourceView(
      (focus, mark) => connection.ask((remote) => remote.excerpt(focus, mark)),
      listener.onChange,
    );
    this.car = new Car(this, connection);
    this.routing = new Routing(
      (from, to, eitherWay) => worker.call((remote) => remote.route(from, to, eitherWay)),
      (tile) => {
        this.#setRoute(tile);
      },
    );
    this.search = new Search(connection);
    this.outline = new Outline(connection);
    this.plots = new Plots(connection);
    this.labels = new Labels(connection);
    this.ruler = new Ruler(connection, this.view, this.selection);
    this.styling = new Styling(connection, this.view, () => {
      this.outline.renew();
      this.labels.renew();
    });
    void this.#finish(opened.isRead);
  }

  /** Of its files. */
  get bytes(): number {
    return sizeOf(this.request.files);
  }

  /** The names of what is selected, on the route, or isolated. */
  get chosen(): string[] {
    const [{ selected }, { route, lanes, to }] = [this.selection, this.routing];
    const unreached = route?.nearest && to ? [to] : [];
    return [...(selected ? [selected.id] : []), ...lanes, ...unreached, ...this.styling.visibility.isolated];
  }

  /** The copy that has taken its place, or else itself. */
  get latest(): OpenMap {
    return this.lineage.latest;
  }

  /** The latest copy, once it has every edit that has been asked for. What leaves the app is made from that. */
  async withEdits(): Promise<OpenMap> {
    await this.lineage.queuedEdits;
    return this.latest;
  }

  succeed(old: OpenMap): void {
    this.lineage = Object.assign(old.lineage, { latest: this });
  }

  get isUnsaved(): boolean {
    return this.lineage.hasOpenEdits || this.hasUnsavedFiles;
  }

  get hasUnsavedFiles(): boolean {
    return this.request.files.some((file) => unsavedFiles.has(file));
  }

  get graphics(): Graphics {
    return this.connection.graphics;
  }

  get ended(): AbortSignal {
    return this.connection.ended;
  }

  get isFollowing(): boolean {
    return this.view.seat !== undefined;
  }

  /** While the picture is not yet as it will be. */
  get isBusy(): boolean {
    return this.#isRefining || this.labels.isBusy || this.styling.isBusy || this.car.driving?.isBusy === true;
  }

  close(): void {
    this.isClosed = true;
    this.connection.worker.end();
    this.source.close();
    this.plots.close();
    this.view.free();
  }

  /** Reads the map or stores its picture, whichever is left to do. */
  async #finish(isRead: boolean): Promise<void> {
    const connection = this.connection;
    const report = (share?: number) => {
      this.shareRead = share;
      connection.listener.onChange();
    };
    if (isRead) await new Promise((resolve) => setTimeout(resolve, FIRST_FRAMES_MS));
    else report(0);
    // Progress comes by another channel, and so can arrive after the answer.
    const progress = (share: number) => {
      if (this.shareRead !== undefined) report(share);
    };
    await connection.ask((remote) => remote.finish(proxy(progress)));
    report();
    this.#isCheckDue = true;
    connection.listener.onFinish();
    connection.listener.onRedraw();
    connection.listener.onChange();
  }

  /** In a worker of its own, so that the map can be inspected meanwhile. */
  async #check(): Promise<void> {
    this.#isCheckDue = false;
    const checking = MapWorker.once(
      this.connection.worker.edition,
      (remote) => remote.check(this.request.files),
      this.ended,
    );
    const outcome = await checking.catch((error: unknown) => error as Error);
    if (!this.ended.aborted) this.findings.receive(outcome);
  }

  /** Has the worker supply what the settings and the open panels need. It is cheap where nothing has changed. */
  follow(settings: Settings, showsTabs: boolean): void {
    if (this.connection.isGone) return;
    const { tab, showsPlots } = settings;
    const isAsked = tab === "findings" || this.bytes <= MOST_BYTES_CHECKED_UNASKED;
    if (this.#isCheckDue && showsTabs && isAsked) void this.#check();
    this.styling.follow(settings);
    const { selected, hovered } = this.selection;
    if (this.findings.choices.isOpen !== (tab === "findings")) this.findings.choose({ isOpen: tab === "findings" });
    if (tab === "outline") void this.outline.follow(selected?.id);
    if (tab === "drive") void this.car.driving?.followTrip();
    if (tab === "map" && this.summary === undefined) void this.#summarise();
    if (showsPlots) this.plots.follow(selected, hovered, this.routing.route);
    else this.plots.follow(null, null, undefined);
  }

  async #summarise(): Promise<void> {
    this.summary = null;
    this.summary = await this.connection.ask((remote) => remote.summary());
    this.connection.listener.onChange();
  }

  /** Flies to a finding, selects what it is on, and shows its line. */
  async visit([finding, span]: Entry): Promise<void> {
    const { position, item } = finding;
    this.findings.makeCurrent(finding);
    const near = item && position && this.connection.ask((remote) => remote.inspectNear(item, position));
    if (!(await (near ? this.selection.pin(near) : this.selection.pinNamed(item)))) return;
    if (position) this.view.flyTo(...position);
    this.connection.listener.onRedraw();
    await Promise.all([this.source.follow(span), this.source.setOpen(true)]);
  }

  /** Selects what a search has found, and flies there. */
  async goTo({ item, point }: Candidate): Promise<void> {
    if (!(await this.selection.pin(item))) return;
    this.beacon = item ? null : point;
    if (point) this.view.flyTo(...point);
    else this.view.fitSelection();
    this.connection.listener.onRedraw();
  }

  /** Measures to a point, or visits the marker under it, or else selects what is there. */
  async click(point: Point): Promise<void> {
    const marker = markerAt(this.markers, point);
    if (this.ruler.isOn) await this.ruler.add(point);
    else await (marker ? this.visit(marker.entry) : this.selection.pin(this.selection.pick(point)));
  }

  locate(x: number, y: number, z?: number): Promise<Location> {
    return this.connection.worker.call((remote) => remote.locate(x, y, z));
  }

  cutOut(names: string[]) {
    return this.connection.worker.call((remote) => remote.cutOut(names));
  }

  /** The elevation model among its files, unpacked. */
  elevationFiles(): Promise<File[]> {
    return this.connection.worker.call((remote) => remote.elevationFiles(this.request.files));
  }

  setCar(car: Required<Wishes>["car"]): void {
    this.car.isWanted = car !== "none";
    this.car.isPaused = car === "paused" || this.#reducedMotion.matches;
    if (car !== "follow" && this.isFollowing) this.view.follow();
    if (car === "follow" && !this.isFollowing) this.view.follow(0);
  }

  #setRoute(tile?: Uint8Array | null): void {
    if (this.connection.isGone) return;
    this.view.setRoute(this.graphics.screen, tile);
    this.connection.listener.onRedraw();
  }

  /** Fetches the tiles that the view needs finer, one at a time, so that the worker can answer in between. */
  async refine(): Promise<void> {
    const connection = this.connection;
    const [index, recipe = 0] = this.#isRefining || connection.isGone ? [] : (this.view.wantedTile() ?? []);
    if (index === undefined) return;
    this.#isRefining = true;
    const tile = await connection.ask((remote) => remote.tile(index, recipe));
    if (!tile || connection.isGone) return;
    try {
      this.view.refineTile(this.graphics.screen, index, tile);
    } catch (error) {
      // Asking for more would ask for the same tile.
      connection.listener.onFailure(error);
      return;
    }
    this.#isRefining = false;
    connection.listener.onRedraw();
    await this.refine();
  }

  /** Moves car and camera on, and says whether either has further to go. */
  advance(seconds: number): boolean {
    const isSettled = this.shareRead === undefined && !this.#isRefining;
    if (isSettled) this.car.loadIfWanted();
    const isMoving = this.car.driving?.advance(seconds) ?? false;
    // Where the system asks for reduced motion, flights end at once.
    return this.view.advance(this.#reducedMotion.matches ? Infinity : seconds) || isMoving;
  }
}
