import { MapWorker } from "../worker/client.js";
import { isCompanion } from "../worker/file-facts.js";
import type { MapRequest } from "../worker/core.js";
import { causeOf } from "./cause.js";
import type { MapListener } from "./connection.js";
import { load } from "./load.js";
import { fetchFiles, type MapSource, sourcesName } from "./map-source.js";
import { OpenMap } from "./open-map.js";
import { Recovery } from "./recovery.js";
import { carryScene } from "./scene.js";

/** Each map has a worker, which holds several times the size of its files. */
const MOST_MAPS = 6;
const MOST_BYTES = 256 * 2 ** 20;

interface ShelfListener extends MapListener {
  /** Another map is to be on screen. Resolves when it is. */
  onShow: (map: OpenMap) => Promise<void>;
  onProgress: (fraction: number) => void;
  onLoad: (map: OpenMap) => void;
  onNotice: (message: string) => void;
  onError: (message: string) => void;
}

export interface Opening {
  options?: Partial<MapRequest>;
  /** Whether it is a new copy of the map on screen, to be shown as that one is. */
  keepsScene?: boolean;
  /** Whether the map on screen stays open behind the new one. */
  keepsCurrent?: boolean;
  /** Whether the addresses come from a link, which may be anyone's. They are fetched without credentials. */
  isFromLink?: boolean;
  /** How long a server may take to start its answer. */
  patienceMs?: number;
}

const AS_USUAL = { isDraped: false, hasTemporaryLanes: false };

function identity({ request }: OpenMap): string {
  const own = request.files.filter(({ name }) => !isCompanion(name));
  return JSON.stringify(own.map(({ name, size, lastModified }) => [name, size, lastModified]));
}

/** The maps that an element has open, of which one is on screen. */
export class Shelf {
  /** In the order of opening. */
  maps: OpenMap[] = [];
  loading: { controller: AbortController; done: Promise<unknown>; fraction?: number } | undefined;
  /** While a map is read again after an edit. It is no load, so nothing else that the user does cancels it. */
  revising: { done: Promise<unknown>; fraction?: number } | undefined;
  /** Outlasts the map on screen, which is closed while the element is out of the page. */
  request: MapRequest | undefined;
  /** Only the app stores pictures, and keeps a worker ready for the next map. */
  isInApp = false;

  readonly #listener: ShelfListener;
  readonly #recovery = new Recovery();
  /** The one that was last on screen first. */
  #recent: OpenMap[] = [];

  constructor(listener: ShelfListener) {
    this.#listener = listener;
  }

  get current(): OpenMap | undefined {
    return this.#recent[0];
  }

  /** Maps of one name are numbered. */
  titleOf(map: OpenMap): string {
    const place = this.maps.filter(({ name }) => name === map.name).indexOf(map);
    return place > 0 ? `${map.name} (${String(place + 1)})` : map.name;
  }

  /** Cancels any load in progress. A failure is told to the listener too. */
  open(sources: MapSource[], opening: Opening = {}): Promise<OpenMap> {
    this.loading?.controller.abort();
    const controller = new AbortController();
    const done = this.#open(sources, opening, controller.signal);
    this.loading = { controller, done };
    this.#listener.onChange();
    return done;
  }

  /** Reads the map on screen again with other options. */
  async reopen(options: Partial<MapRequest>, keepsScene: boolean): Promise<void> {
    if (this.revising) await Promise.allSettled([this.revising.done]);
    const request = this.current?.request;
    if (request)
      await Promise.allSettled([this.open(request.files, { options: { ...request, ...options }, keepsScene })]);
  }

  #request(
    sources: MapSource[],
    { options, isFromLink, patienceMs }: Opening,
    signal: AbortSignal,
  ): Promise<MapRequest> {
    const credentials = isFromLink ? "omit" : "same-origin";
    const fetching = fetchFiles(sources, this.request?.files ?? [], { signal, credentials, patienceMs });
    return fetching.then((files) => ({ ...AS_USUAL, ...options, files }));
  }

  /** With the scene of an `old` copy, where there is one. */
  async #load(request: Promise<MapRequest>, signal: AbortSignal, report: (share: number) => void, old?: OpenMap) {
    const map = new OpenMap(await load(request, signal, report, this.isInApp), this.#listener);
    if (old) await carryScene(old.latest, map);
    else map.view.open(false);
    if (signal.aborted) map.close();
    signal.throwIfAborted();
    return map;
  }

  async #open(sources: MapSource[], opening: Opening, signal: AbortSignal): Promise<OpenMap> {
    const { keepsScene = false, keepsCurrent } = opening;
    const report = (fraction: number) => {
      if (this.loading?.controller.signal !== signal) return;
      this.loading.fraction = fraction;
      this.#listener.onProgress(fraction);
    };
    try {
      const previous = this.current;
      const request = this.#request(sources, opening, signal);
      const map = await this.#load(request, signal, report, keepsScene ? previous : undefined);
      if (keepsScene && previous && previous.latest !== previous) {
        // An edit has been made meanwhile, which these files lack.
        map.close();
        return await this.#open(previous.latest.request.files, opening, signal);
      }
      // A map that is dropped again unchanged, or that has gained a companion, takes its own place.
      const twin = this.#recent.find((other) => identity(other) === identity(map));
      const old = keepsScene || !(keepsCurrent === true || previous?.latest.isUnsaved) ? previous?.latest : twin;
      if (old && (keepsScene || old === twin)) map.succeed(old);
      const shown = this.#add(map, old, keepsScene);
      report(1);
      this.loading = undefined;
      await shown;
      this.#listener.onLoad(map);
      if (this.isInApp) MapWorker.prepare();
      return map;
    } catch (cause) {
      signal.throwIfAborted();
      this.loading = undefined;
      const message = `${sourcesName(sources)} cannot be shown: ${causeOf(cause)}.`;
      this.#listener.onError(message);
      throw new Error(message, { cause });
    }
  }

  /** Resolves once it is on screen. */
  #add(map: OpenMap, old: OpenMap | undefined, keepsSelection: boolean): Promise<void> {
    this.maps = old && this.maps.includes(old) ? this.maps.with(this.maps.indexOf(old), map) : [...this.maps, map];
    const shown = this.#bringForward(map, keepsSelection);
    if (old) this.#remove(old);
    this.#makeRoom();
    void this.#recoverWhenLost(map);
    return shown;
  }

  #addBehind(map: OpenMap, old?: OpenMap): void {
    const placed = (maps: OpenMap[]) => (old ? maps.with(maps.indexOf(old), map) : [...maps, map]);
    [this.maps, this.#recent] = [placed(this.maps), placed(this.#recent)];
    old?.close();
    void this.#recoverWhenLost(map);
    this.#listener.onChange();
  }

  /** Leaves the map on screen and any load alone. A failure is not told to the listener. */
  async openBehind(sources: MapSource[], opening: Opening): Promise<OpenMap> {
    const { signal } = new AbortController();
    const map = await this.#load(this.#request(sources, opening, signal), signal, () => undefined);
    if (this.current) this.#addBehind(map);
    else await this.#add(map, undefined, false);
    this.#makeRoom();
    return map;
  }

  /** Puts edited files in a map's place, on screen or not. One at a time. A failure is not told to the listener. */
  revise(old: OpenMap, files: File[]): Promise<void> {
    const report = (fraction: number) => {
      if (this.revising) this.revising.fraction = fraction;
      this.#listener.onChange();
    };
    const replace = async () => {
      const map = await this.#load(Promise.resolve({ ...old.request, files }), old.ended, report, old);
      map.succeed(old);
      this.revising = undefined;
      if (old !== this.current) {
        this.#addBehind(map, old);
        return;
      }
      await this.#add(map, old, true);
      this.#listener.onLoad(map);
      MapWorker.prepare();
    };
    const done = replace().finally(() => (this.revising = undefined));
    this.revising = { done };
    return done;
  }

  #bringForward(map: OpenMap, keepsSelection = false): Promise<void> {
    const previous = this.current;
    this.#recent = [map, ...this.#recent.filter((other) => other !== map)];
    this.request = map.request;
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

  /** To the next map (1) or the one before (-1). */
  turn(direction: number): void {
    const map = this.current && this.maps.at((this.maps.indexOf(this.current) + direction) % this.maps.length);
    if (map) this.show(map);
  }

  /** The last map stays. */
  close(map: OpenMap): void {
    const next = this.#recent.find((other) => other !== map);
    if (!next || (map.isUnsaved && !confirm(`Close ${map.name}, and lose its unsaved edits?`))) return;
    this.show(next);
    this.#remove(map);
    this.#listener.onChange();
  }

  #remove(map: OpenMap): void {
    if (this.#recent.includes(map)) map.close();
    this.maps = this.maps.filter((other) => other !== map);
    this.#recent = this.#recent.filter((other) => other !== map);
  }

  #makeRoom(): void {
    const isOver = () =>
      this.maps.length > MOST_MAPS || this.maps.reduce((sum, map) => sum + map.bytes, 0) > MOST_BYTES;
    const closed = [];
    for (const map of this.#recent.slice(1).reverse()) {
      if (map.isUnsaved) continue;
      if (!isOver()) break;
      this.#remove(map);
      closed.push(map.name);
    }
    const limit = `Up to ${String(MOST_MAPS)} maps stay open, with ${String(MOST_BYTES / 2 ** 20)} MiB of files in all`;
    if (closed.length > 0) this.#listener.onNotice(`Closed ${closed.join(", ")}. ${limit}.`);
  }

  cancelLoad(): void {
    this.loading?.controller.abort();
    this.loading = undefined;
  }

  clear(): void {
    this.cancelLoad();
    for (const map of this.maps) this.#remove(map);
  }

  /** A map that is lost in the background waits until it is shown. */
  async #recoverWhenLost(map: OpenMap): Promise<void> {
    const cause = await Recovery.causeOfEnd(map);
    await Promise.allSettled([this.loading?.done, this.revising?.done]);
    if (map !== this.current) return;
    if (!this.#recovery.mayAttempt()) {
      this.#listener.onError(`The map can no longer be shown: ${cause}, several times in a minute. Open it again.`);
      return;
    }
    const [outcome] = await Promise.allSettled([
      this.open(map.request.files, { options: map.request, keepsScene: true }),
    ]);
    if (outcome.status === "fulfilled") this.#listener.onNotice(`The map was opened again, because ${cause}.`);
  }
}
