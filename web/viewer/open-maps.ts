import { fetchFiles, isManifest, type MapSource, sourcesName } from "../io/map-source.js";
import { messageOf } from "../util/message-of.js";
import { reactive } from "../util/reactive.js";
import { prepareWorker } from "../engine/opening.js";
import type { MapRequest } from "../engine/map-request.js";
import { type SharedEnds, isCompanion, sizeOf } from "../engine/files.js";
import { carryOver } from "./carry-over.js";
import { load, type Loading } from "./load.js";
import { type MapListener, OpenMap } from "./open-map.js";
import type { Preview } from "./preview.js";
import { Previewing } from "./previewing.js";
import { Recovery } from "./recovery.js";
import type { UiState } from "./ui-state.js";

/** Each map has a worker, which holds several times the size of its files. */
const MAX_MAPS = 6;
const MAX_BYTES = 256 * 2 ** 20;
/** Two versions of a larger map may not fit in one worker's memory, so an edit opens it anew. */
const MAX_BYTES_REVISED = 512 * 2 ** 20;

interface OpenMapsListener extends MapListener {
  /** Shows another map, and resolves when it is on screen. */
  onShow: (map: OpenMap) => Promise<void>;
  onProgress: (fraction: number) => void;
  /** Shows the roads of a map that is being read, in place of the map on screen. Without a preview, it ends that. */
  onPreview: (preview: Preview | undefined) => Promise<void>;
  /** Is called once in a load, when its first roads are on screen. */
  onFirstRoads: () => void;
  onLoad: (map: OpenMap) => void;
  onError: (message: string) => void;
  /** Is called when a load is given up, and the map on screen stays. */
  onCancel: () => void;
}

export interface LoadOptions {
  options?: Partial<MapRequest>;
  /** Is true for a new copy of the map on screen, which takes over its view. */
  keepsView?: boolean;
  /** Is true if the map on screen stays open behind the new one. */
  keepsCurrent?: boolean;
  /** Is true if the addresses come from a link, which may be anyone's. They are fetched without credentials. */
  isFromLink?: boolean;
  /** A server may take this long to start its answer. */
  timeoutMs?: number;
}

const DEFAULT_REQUEST = { isDraped: false, variants: [], credentials: "same-origin" } satisfies Partial<MapRequest>;

function identity({ request }: OpenMap): string {
  const own = request.files.filter(({ name }) => !isCompanion(name));
  return JSON.stringify(own.map(({ name, size, lastModified }) => [name, size, lastModified]));
}

/** Holds the maps that a viewer has open, of which one is on screen. */
export class OpenMaps {
  /** Lists the maps in the order of opening. */
  @reactive accessor all: OpenMap[] = [];
  @reactive accessor loading:
    | { controller: AbortController; done: Promise<unknown>; options?: Partial<MapRequest>; fraction?: number }
    | undefined;
  /** Is set while a map is read again after an edit. Unlike a load, nothing that the user does cancels it. */
  @reactive accessor revising: { done: Promise<unknown>; fraction?: number } | undefined;
  @reactive accessor preview: Preview | undefined;
  /** This outlasts the map on screen, which is closed while the element is out of the page. */
  request: MapRequest | undefined;

  readonly #listener: OpenMapsListener;
  readonly #recovery = new Recovery();
  /** Lists the maps with the most recently shown first. */
  @reactive private accessor recent: OpenMap[] = [];

  constructor(
    private readonly ui: UiState,
    listener: OpenMapsListener,
  ) {
    this.#listener = listener;
  }

  get current(): OpenMap | undefined {
    return this.recent[0];
  }

  /** Returns the current map, unless a preview stands in its place. */
  get shown(): OpenMap | undefined {
    return this.preview ? undefined : this.current;
  }

  /** Maps with the same name are numbered. */
  titleOf(map: OpenMap): string {
    const place = this.all.filter(({ name }) => name === map.name).indexOf(map);
    return place > 0 ? `${map.name} (${String(place + 1)})` : map.name;
  }

  /** Cancels any load in progress. A failure is also reported to the listener. */
  open(sources: MapSource[], opening: LoadOptions = {}): Promise<OpenMap> {
    this.loading?.controller.abort();
    const controller = new AbortController();
    const done = this.#open(sources, opening, controller.signal);
    this.loading = { controller, done, options: opening.options };
    return done;
  }

  /** Returns the reading options of the map that is being loaded, or else of the one on screen. */
  get readingOptions(): Omit<MapRequest, "files"> {
    return { ...DEFAULT_REQUEST, ...this.current?.request, ...this.loading?.options };
  }

  /** Reads the map on screen again with other options. */
  async reopen(options: Partial<MapRequest>, keepsView: boolean): Promise<void> {
    if (this.revising) await Promise.allSettled([this.revising.done]);
    const request = this.current?.request;
    if (request)
      await Promise.allSettled([this.open(request.files, { options: { ...request, ...options }, keepsView })]);
  }

  #request(
    sources: MapSource[],
    { options, isFromLink, timeoutMs }: LoadOptions,
    signal: AbortSignal,
    onPartial?: (parts: readonly Blob[]) => void,
  ): Promise<MapRequest> {
    const credentials = isFromLink ? "omit" : (options?.credentials ?? "same-origin");
    const fetching = fetchFiles(sources, this.request?.files ?? [], { signal, credentials, timeoutMs, onPartial });
    return fetching.then((files) => ({ ...DEFAULT_REQUEST, ...options, credentials, files }));
  }

  /** The new map takes over the state of an `old` copy, if there is one. */
  async #load(request: Promise<MapRequest>, loading: Omit<Loading, "cachesTiles">, old?: OpenMap) {
    const { signal } = loading;
    const map = new OpenMap(await load(request, { ...loading, cachesTiles: this.ui.isApp }), this.ui, this.#listener);
    try {
      if (old) await carryOver(old.latest, map);
      else map.view.open(false);
      signal.throwIfAborted();
      return map;
    } catch (error) {
      map.close();
      throw error;
    }
  }

  async #open(sources: MapSource[], opening: LoadOptions, signal: AbortSignal): Promise<OpenMap> {
    const { keepsView = false, keepsCurrent } = opening;
    const report = (fraction: number) => {
      if (this.loading?.controller.signal !== signal || fraction < (this.loading.fraction ?? 0)) return;
      this.loading = { ...this.loading, fraction };
      this.#listener.onProgress(fraction);
    };
    const previewing = new Previewing(this.ui, signal, this.#listener.onFirstRoads, (preview) => {
      this.preview = preview;
      return this.#listener.onPreview(preview);
    });
    try {
      const previous = this.current;
      const old = keepsView ? previous : undefined;
      const request = this.#request(sources, opening, signal, old ? undefined : previewing.onPartial);
      const onPreview = old ? undefined : previewing.after(request);
      const map = await this.#load(
        request,
        { signal, isBaked: sources.some(isManifest), onProgress: report, onPreview },
        old,
      );
      if (this.preview?.view.isAsOpened === false) map.view.restoreCamera(this.preview.view.camera);
      previewing.end();
      if (keepsView && previous && previous.latest !== previous) {
        // An edit has been made meanwhile, which these files lack.
        map.close();
        return await this.#open(previous.latest.request.files, opening, signal);
      }
      // A map that is dropped again unchanged, or that has gained a companion file, replaces its earlier copy.
      const duplicate = this.recent.find((other) => identity(other) === identity(map));
      const replaced =
        keepsView || !(keepsCurrent === true || previous?.latest.isUnsaved) ? previous?.latest : duplicate;
      if (replaced && (keepsView || replaced === duplicate)) map.succeed(replaced);
      const shown = this.#add(map, replaced, keepsView);
      report(1);
      this.loading = undefined;
      await shown;
      previewing.announce();
      this.#listener.onLoad(map);
      if (this.ui.isApp && !map.isBaked) prepareWorker();
      return map;
    } catch (cause) {
      previewing.end();
      signal.throwIfAborted();
      this.loading = undefined;
      const message = `${sourcesName(sources)} cannot be shown: ${messageOf(cause)}.`;
      this.#listener.onError(message);
      throw new Error(message, { cause });
    }
  }

  /** Resolves once the map is on screen. */
  #add(map: OpenMap, old: OpenMap | undefined, keepsSelection: boolean): Promise<void> {
    this.all = old && this.all.includes(old) ? this.all.with(this.all.indexOf(old), map) : [...this.all, map];
    const shown = this.#bringForward(map, keepsSelection);
    if (old) this.#remove(old);
    this.#closeOverLimit();
    void this.#recoverWhenLost(map);
    return shown;
  }

  #addBehind(map: OpenMap, old?: OpenMap): void {
    const placed = (maps: OpenMap[]) => (old ? maps.with(maps.indexOf(old), map) : [...maps, map]);
    [this.all, this.recent] = [placed(this.all), placed(this.recent)];
    old?.close();
    void this.#recoverWhenLost(map);
  }

  /** Leaves the map on screen and any load alone. A failure is not reported to the listener. */
  async openBehind(sources: MapSource[], opening: LoadOptions): Promise<OpenMap> {
    const { signal } = new AbortController();
    const map = await this.#load(this.#request(sources, opening, signal), {
      signal,
      isBaked: sources.some(isManifest),
      onProgress: () => undefined,
    });
    if (this.current) this.#addBehind(map);
    else await this.#add(map, undefined, false);
    this.#closeOverLimit();
    return map;
  }

  /**
   * Replaces a map by its edited files, on screen or not. Calls must not overlap. A failure is not reported to the
   * listener.
   */
  revise(old: OpenMap, files: File[], shared: SharedEnds = [0, 0]): Promise<void> {
    const report = (fraction: number) => {
      if (this.revising) this.revising = { ...this.revising, fraction };
    };
    const replace = async () => {
      const earlier =
        Math.max(old.bytes, sizeOf(files)) <= MAX_BYTES_REVISED
          ? { connection: old.connection, view: old.view, shared }
          : undefined;
      const map = await this.#load(
        Promise.resolve({ ...old.request, files }),
        { signal: old.ended, isBaked: false, onProgress: report, earlier },
        old,
      );
      map.succeed(old);
      this.revising = undefined;
      if (old !== this.current) {
        this.#addBehind(map, old);
        return;
      }
      await this.#add(map, old, true);
      this.#listener.onFirstRoads();
      this.#listener.onLoad(map);
    };
    const done = replace().finally(() => (this.revising = undefined));
    this.revising = { done };
    return done;
  }

  #bringForward(map: OpenMap, keepsSelection = false): Promise<void> {
    const previous = this.current;
    this.recent = [map, ...this.recent.filter((other) => other !== map)];
    this.request = map.request;
    if (previous) previous.isShown = false;
    map.isShown = true;
    void previous?.selection.hover(null);
    const shown = this.#listener.onShow(map);
    const id = map.selection.selected?.id ?? null;
    if (!keepsSelection && (id !== null || previous?.selection.selected)) this.#listener.onSelect(id);
    return shown;
  }

  /** Goes to a map that is open, as it was left. */
  show(map: OpenMap): void {
    if (map === this.current) return;
    this.cancelLoad();
    void this.#bringForward(map);
    if (map.ended.aborted) void this.#recoverWhenLost(map);
  }

  /** Shows the next map (1) or the previous one (-1). */
  showNext(direction: number): void {
    const map = this.current && this.all.at((this.all.indexOf(this.current) + direction) % this.all.length);
    if (map) this.show(map);
  }

  /** The last map cannot be closed. */
  close(map: OpenMap): void {
    const next = this.recent.find((other) => other !== map);
    if (!next || (map.isUnsaved && !confirm(`Close ${map.name}, and lose its unsaved edits?`))) return;
    this.show(next);
    this.#remove(map);
  }

  #remove(map: OpenMap): void {
    if (this.recent.includes(map)) map.close();
    this.all = this.all.filter((other) => other !== map);
    this.recent = this.recent.filter((other) => other !== map);
  }

  #closeOverLimit(): void {
    const isOver = () => this.all.length > MAX_MAPS || this.all.reduce((sum, map) => sum + map.bytes, 0) > MAX_BYTES;
    const closed = [];
    for (const map of this.recent.slice(1).reverse()) {
      if (map.isUnsaved) continue;
      if (!isOver()) break;
      this.#remove(map);
      closed.push(map.name);
    }
    const limit = `Up to ${String(MAX_MAPS)} maps stay open, with ${String(MAX_BYTES / 2 ** 20)} MiB of files in all`;
    if (closed.length > 0) this.ui.notify({ message: `Closed ${closed.join(", ")}. ${limit}.`, isError: false });
  }

  cancelLoad(): void {
    if (this.loading && this.current) this.#listener.onCancel();
    this.#abortLoad();
  }

  #abortLoad(): void {
    this.loading?.controller.abort();
    this.loading = undefined;
  }

  clear(): void {
    this.#abortLoad();
    for (const map of this.all) this.#remove(map);
  }

  /** A map that is lost in the background waits until it is shown. */
  async #recoverWhenLost(map: OpenMap): Promise<void> {
    const cause = await Recovery.messageOfEnd(map);
    await Promise.allSettled([this.loading?.done, this.revising?.done]);
    if (map !== this.current) return;
    if (!this.#recovery.mayAttempt()) {
      this.#listener.onError(`The map can no longer be shown: ${cause}, several times in a minute. Open it again.`);
      return;
    }
    const [outcome] = await Promise.allSettled([
      this.open(map.request.files, { options: map.request, keepsView: true }),
    ]);
    if (outcome.status === "fulfilled")
      this.ui.notify({ message: `The map was opened again, because ${cause}.`, isError: false });
  }
}
