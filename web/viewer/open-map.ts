import { sizeOf } from "../engine/files.js";
import type { MapRequest } from "../engine/map-request.js";
import type { OpenedMap } from "../engine/opening.js";
import type { FormatDescription, Info, Inspection, Variant } from "../engine/protocol.js";
import type { View } from "../generated/view-webgpu.js";
import { isUnsavedFile, mapName } from "../io/map-source.js";
import type { Options } from "../io/option-names.js";
import type { SharedOverlay } from "../io/payload.js";
import { perOwner } from "../util/per-owner.js";
import { reactive, Revision, watch } from "../util/reactive.js";
import { pause } from "../util/pause.js";
import { Connection } from "./connection.js";
import type { Point } from "./gestures.js";
import type { Graphics } from "./graphics.js";
import type { Loaded } from "./load.js";
import type { OptionError, ViewOptions } from "./options.js";
import { reactiveView } from "./reactive-view.js";
import { prefersReducedMotion } from "./reduced-motion.js";
import { Refiner } from "./refiner.js";
import { Selection } from "./selection.js";
import { Styling } from "./styling.js";
import type { UiState } from "./ui-state.js";

/** This delay leaves the processor to the first frames. */
const FIRST_FRAMES_MS = 500;
const VERY_LARGE_BYTES = 256 * 2 ** 20;
/** A worker meshes one tile at a time, so that it can answer requests in between. */
const TILES_AT_ONCE = { meshed: 1, baked: 6 };

/** Holds a feature's state for one map. The viewer calls those of these hooks that it has. */
export interface MapState {
  /** Is true while the picture still lacks something of this feature. */
  readonly isBusy?: boolean;
  /** Lists the ids that belong to the part of the map that is shared or exported. */
  readonly chosenIds?: string[];
  /** Holds the options that restore this state from a link. */
  readonly options?: Options;
  /** Lists the overlays that go into a link or a saved page. */
  readonly sharedOverlays?: SharedOverlay[];
  /** Holds the old version that the map is compared with, for a link or a saved page. */
  readonly comparedFiles?: File[];
  /** Resolves once the files that are shared have been fetched. */
  readonly fetching?: Promise<unknown>;
  applyOptions?(options: Partial<ViewOptions>): Promise<OptionError | undefined> | undefined;
  /** Runs before each frame. Returns true to ask for another. */
  onFrame?(seconds: number): boolean;
  /** Runs after each frame, with the canvas's size in CSS pixels. */
  onDraw?(size: Point): void;
  /** Returns a promise if it has used the click, which then selects nothing. */
  onClick?(point: Point): Promise<void> | undefined;
  /** Gives a point of this feature that the ruler may snap to. */
  snap?(point: Point): Promise<[number, number, number] | undefined> | undefined;
  onSelect?(item: Inspection): Promise<void> | undefined;
  onClose?(): void;
  /** Restores what needs the worker from an older copy of the map. `restore` runs again only if `key` changes. */
  restoreFrom?(old: OpenMap): { key: unknown; restore: () => unknown };
  /** Copies the remaining state from an older copy, just before this one is shown. */
  copyFrom?(old: OpenMap): void;
}

const stateGetters: ((map: OpenMap) => MapState)[] = [];

/** Gives every map a state of a feature, and returns the function that finds it. */
export function mapState<State extends MapState & object>(create: (map: OpenMap) => State): (map: OpenMap) => State {
  const stateOf = perOwner(create);
  stateGetters.push(stateOf);
  return stateOf;
}

/** Returns the centre of the area that the panels leave free, in CSS pixels. */
export function centreOf(view: View): Point {
  const [x = 0, y = 0] = view.middle;
  return { x, y };
}

/** A tool is a mode in which the user is asked to click on the map. Only one is active at a time. */
export interface PointerTool {
  /** A tool that has this gets all clicks. Otherwise they select as usual. */
  click?(point: Point): Promise<void>;
  onEnd(): void;
}

/** All copies of a map share this. An edit, for example, replaces a map by a new copy. */
export class Lineage {
  @reactive accessor latest: OpenMap;
  /** Is true while edits have been entered that are not in the map's files yet. */
  @reactive accessor hasOpenEdits = false;
  /** Resolves once all queued edits have been made. */
  queuedEdits: Promise<unknown> | undefined;

  constructor(first: OpenMap) {
    this.latest = first;
  }
}

export interface MapListener {
  onSelect: (id: string | null) => void;
  onFailure: (error: unknown) => void;
}

/** Holds one map: the worker that owns it, its view on the GPU, and each feature's state for it. */
export class OpenMap {
  readonly name: string;
  readonly info: Info;
  readonly format: FormatDescription;
  readonly request: MapRequest;
  readonly hasTerrain: boolean;
  readonly isGeoreferenced: boolean;
  /** Lists the variants of the format that would change this map. */
  readonly variants: Variant[];
  /** Holds a sentence for each file that came with the map and is not used. */
  readonly unusedFiles: string[];
  readonly isEmpty: boolean;
  readonly isBaked: boolean;
  readonly connection: Connection;
  readonly viewRevision = new Revision();
  readonly view: View;
  readonly selection: Selection;
  readonly styling: Styling;
  readonly refiner: Refiner;
  readonly states: MapState[];
  lineage = new Lineage(this);
  hasBeenShown = false;
  @reactive accessor tool: PointerTool | undefined;
  /** Holds the progress of reading a map that was drawn before it was read. Requests wait until that is done. */
  @reactive accessor fractionRead: number | undefined;
  /** Is true once the map is read and its tiles are cached. */
  @reactive accessor isFinished = false;
  @reactive accessor isShown = false;
  /** Is true while a new copy takes over this one's state. */
  @reactive accessor isBeingReplaced = false;
  @reactive accessor isClosed = false;

  constructor(
    { graphics, request, opened, view }: Loaded,
    readonly ui: UiState,
    listener: MapListener,
  ) {
    this.connection = new Connection(opened.worker, graphics, listener.onFailure);
    this.request = request;
    this.info = opened.info;
    this.format = opened.format;
    this.isBaked = opened.bakedName !== undefined;
    this.name = opened.bakedName ?? mapName(request.files, opened);
    this.hasTerrain = opened.hasTerrain;
    this.isGeoreferenced = opened.isGeoreferenced;
    this.variants = opened.variants;
    this.unusedFiles = opened.unusedFiles;
    this.isEmpty = opened.regions.length === 0;
    this.view = reactiveView(view, this.viewRevision);
    this.selection = new Selection(this.connection, this.view, {
      onChange: listener.onSelect,
      onSelect: (item) => Promise.all(this.states.flatMap((state) => state.onSelect?.(item) ?? [])),
    });
    const onMended = ui.dismiss.bind(ui, "baked");
    const tilesAtOnce = TILES_AT_ONCE[this.isBaked ? "baked" : "meshed"];
    this.refiner = new Refiner(this.connection, this.view, tilesAtOnce, { isShown: () => this.isShown, onMended });
    opened.worker.onSetback = (error) => {
      if (error) this.connection.onFailure(error);
      else onMended();
    };
    this.styling = new Styling(this.connection, this.view);
    this.watch(() => {
      this.styling.follow(ui.settings);
    });
    this.states = stateGetters.map((stateOf) => stateOf(this));
    void this.#finish(opened);
  }

  /** Runs a job while the map is on screen, and again whenever something that it read has changed. */
  watch(job: () => void): void {
    watch(() => {
      if (this.isShown && !this.connection.isGone) job();
    }, this.ended);
  }

  get bytes(): number {
    return sizeOf(this.request.files);
  }

  /** Checking and a car each need another copy of the network, so on such a map they wait to be asked for. */
  get isVeryLarge(): boolean {
    return this.bytes > VERY_LARGE_BYTES;
  }

  /** Lists the ids of what is selected, isolated, or chosen by a feature. */
  get chosenIds(): string[] {
    const { selected } = this.selection;
    const others = this.states.flatMap((state) => state.chosenIds ?? []);
    return [...(selected ? [selected.id] : []), ...others, ...this.styling.visibility.isolated];
  }

  /** Returns the copy that has replaced this one, or else this one. */
  get latest(): OpenMap {
    return this.lineage.latest;
  }

  /** Resolves to the latest copy once it has every queued edit. Links and exports are made from that copy. */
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
    return this.request.files.some(isUnsavedFile);
  }

  /** An option in the app comes from a link, which must not fetch with the reader's cookies. A page's own element may. */
  get credentialsForOptions(): RequestCredentials {
    return this.ui.isApp ? "omit" : this.request.credentials;
  }

  get graphics(): Graphics {
    return this.connection.graphics;
  }

  get ended(): AbortSignal {
    return this.connection.ended;
  }

  get isFollowing(): boolean {
    return !this.isClosed && this.view.followMode !== undefined;
  }

  /** Is true while the picture is incomplete. */
  get isBusy(): boolean {
    return [this.refiner, this.selection, this.styling, ...this.states].some((part) => part.isBusy);
  }

  setTool(tool: PointerTool | undefined): void {
    const before = this.tool;
    this.tool = tool;
    if (before !== tool) before?.onEnd();
  }

  close(): void {
    this.isClosed = true;
    this.connection.worker.end();
    for (const state of this.states) state.onClose?.();
    this.view.free();
  }

  /** Reads the map or caches its tiles, whichever is left to do. */
  async #finish({ isRead, finish }: OpenedMap): Promise<void> {
    if (isRead) await pause(FIRST_FRAMES_MS);
    else this.fractionRead = 0;
    // Progress comes by another channel, and so can arrive after the answer.
    const progress = (fraction: number) => {
      if (this.fractionRead !== undefined) this.fractionRead = fraction;
    };
    await finish(progress).catch(this.connection.onFailure);
    [this.fractionRead, this.isFinished] = [undefined, true];
  }

  /** Offers a click to the active tool and then to the features. If none uses it, it selects. */
  async click(point: Point): Promise<void> {
    let handled = this.tool?.click?.(point);
    for (const state of this.states) handled ??= state.onClick?.(point);
    await (handled ?? this.selection.select(this.selection.pick(point)));
  }

  onDraw(size: Point): void {
    this.refiner.refine();
    for (const state of this.states) state.onDraw?.(size);
  }

  /** Advances the features and the camera. Returns whether any of them is still moving. */
  advance(seconds: number): boolean {
    const isMoving = this.states.map((state) => state.onFrame?.(seconds)).some(Boolean);
    return this.view.advance(prefersReducedMotion() ? Infinity : seconds) || isMoving;
  }
}
