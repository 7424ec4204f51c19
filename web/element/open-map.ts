import { proxy, type Remote } from "comlink";
import type { Inspection } from "../generated/Inspection.js";
import type { Location } from "../generated/Location.js";
import type { View } from "../generated/view-webgpu.js";
import { MapWorker } from "../worker/client.js";
import type { Opened, WorkerApi } from "../worker/worker.js";
import { type Entry, Findings } from "./findings.js";
import type { Point } from "./gestures.js";
import { graphics, type Graphics } from "./graphics.js";
import { type Marker, markerAt } from "./markers.js";
import { Playback } from "./playback.js";
import { Routing } from "./routing.js";
import { SourceView } from "./source-view.js";

/** Leaves the processor to the first frames. */
const CHECK_DELAY_MS = 500;

export interface MapListener {
  /** The picture is out of date. */
  onRedraw(): void;
  /** Only the panels are. */
  onChange(): void;
  onSelect(id: string | null): void;
  onFailure(error: unknown): void;
}

/** What a map was opened from, kept so that it can be read again. */
export interface MapRequest {
  files: File[];
  /** Whether it is laid on its elevation model. */
  isDraped: boolean;
}

type Slot = "hovered" | "selected";

/** One map: the worker that owns it, its view on the GPU, and what the user points at. */
export class OpenMap {
  readonly info: Opened["info"];
  readonly findings: Findings;
  readonly source: SourceView;
  readonly hasTerrain: boolean;
  readonly isEmpty: boolean;
  readonly view: View;
  readonly graphics: Graphics;
  readonly playback: Playback;
  readonly routing: Routing;
  readonly request: MapRequest;
  /** Aborted, with the reason, once the map has lost its worker or its device, or has been closed. */
  readonly ended: AbortSignal;
  /** As last drawn. */
  markers: Marker[] = [];
  showsArrows = false;
  /** While finer tiles are on their way. */
  isRefining = false;
  hovered: Inspection | null = null;
  selected: Inspection | null = null;
  /** The pointer's place on the ground, on a lane or not. */
  cursor: ArrayLike<number> | null = null;

  readonly #worker: MapWorker;
  readonly #listener: MapListener;
  /** Counts requests, so that an answer that has been overtaken is dropped. */
  readonly #requests = { hovered: 0, selected: 0 };
  #pointer: Point | null = null;
  #isPicking = false;

  private constructor(worker: MapWorker, request: MapRequest, opened: Opened, gpu: Graphics, listener: MapListener) {
    this.#worker = worker;
    this.#listener = listener;
    this.graphics = gpu;
    this.request = request;
    this.info = opened.info;
    this.ended = AbortSignal.any([worker.ended, gpu.lost]);
    this.findings = new Findings(() => {
      listener.onRedraw();
      listener.onChange();
    });
    this.source = new SourceView(
      (focus, mark) => this.#ask((remote) => remote.excerpt(focus, mark)),
      () => {
        listener.onChange();
      },
    );
    setTimeout(() => void this.#check(), CHECK_DELAY_MS);
    this.hasTerrain = opened.hasTerrain;
    this.isEmpty = opened.tiles.length === 0;
    this.view = new gpu.View(gpu.screen, opened.materials, opened.ground);
    for (const tile of opened.tiles) this.view.addTile(gpu.screen, tile);
    this.view.setCarModel(gpu.screen, opened.car);
    const drive = (seconds: number) => this.#ask((remote) => remote.drive(seconds));
    this.playback = new Playback(drive, () => {
      listener.onRedraw();
    });
    this.routing = new Routing(
      (from, to, eitherWay) => worker.call((remote) => remote.route(from, to, eitherWay)),
      (tile) => {
        this.#setOverlay(true, tile);
      },
    );
  }

  static async open(
    request: Promise<MapRequest>,
    signal: AbortSignal,
    progress: (share: number) => void,
    listener: MapListener,
  ) {
    const worker = MapWorker.take();
    const cancel = () => {
      worker.end(signal.reason);
    };
    signal.addEventListener("abort", cancel);
    try {
      const reading = request.then(({ files, isDraped }) =>
        worker.call((remote) => remote.open(files, isDraped, proxy(progress))),
      );
      const [requested, opened, gpu] = await Promise.all([request, reading, graphics()]);
      signal.throwIfAborted();
      return new OpenMap(worker, requested, opened, gpu, listener);
    } catch (error) {
      worker.end();
      throw error;
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }

  close(): void {
    this.#worker.end();
    this.source.close();
    this.view.free();
  }

  /** In a worker of its own, so that the map can be inspected meanwhile. */
  async #check(): Promise<void> {
    const checking = MapWorker.once((remote) => remote.check(this.request.files), this.ended);
    const outcome = await checking.catch((error: unknown) => error as Error);
    if (!this.ended.aborted) this.findings.receive(outcome);
  }

  /** Flies to a finding, selects what it is on, and shows its line. */
  async visit([finding, span]: Entry): Promise<void> {
    const { position, item } = finding;
    this.findings.makeCurrent(finding);
    if (position) this.view.flyTo(...position);
    if (await this.pinNamed(item)) {
      await Promise.all([this.source.follow(span), this.source.setOpen(true)]);
    }
  }

  get #isGone(): boolean {
    return this.ended.aborted || this.graphics.isLost();
  }

  /** Null where the worker cannot answer. */
  async #ask<T>(request: (remote: Remote<WorkerApi>) => Promise<T>): Promise<T | null> {
    try {
      return await this.#worker.call(request);
    } catch (error) {
      if (!this.ended.aborted) this.#listener.onFailure(error);
      return null;
    }
  }

  #pick(point: Point): Promise<Inspection | null> {
    const ray = this.view.ray(point.x, point.y);
    return this.#ask((remote) => remote.pick(ray));
  }

  /** Says whether the answer was still wanted when it came. */
  async #show(slot: Slot, answer: Promise<Inspection | null> | Inspection | null): Promise<boolean> {
    const request = ++this.#requests[slot];
    const found = await answer;
    const isOther = found?.id !== this[slot]?.id;
    const lit = found && isOther ? await this.#ask((remote) => remote.highlight(found.id)) : null;
    if (this.#isGone || request !== this.#requests[slot]) return false;
    this[slot] = found;
    if (isOther) {
      if (lit) this.view.highlight(this.graphics.screen, slot === "selected", lit.feature, lit.tile);
      else this.view.clearHighlight(slot === "selected");
      this.#listener.onRedraw();
      if (slot === "selected") this.#listener.onSelect(found?.id ?? null);
    }
    if (slot === "selected" && found) void this.source.follow(found.span);
    if (slot === "selected" && found?.lane) await this.routing.offer(found.id);
    this.#listener.onChange();
    return true;
  }

  /** Asks the worker one thing at a time, always for the pointer's latest place. */
  async hover(pointer: Point | null): Promise<void> {
    this.#pointer = pointer;
    if (this.#isPicking) return;
    this.#isPicking = true;
    let asked: Point | null;
    do {
      asked = this.#pointer;
      const ground = asked && this.view.groundPoint(asked.x, asked.y);
      await this.#show("hovered", asked && this.#pick(asked));
      this.cursor = this.hovered?.position ?? ground?.slice(0, 2) ?? null;
      this.#listener.onChange();
    } while (asked !== this.#pointer && !this.#isGone);
    this.#isPicking = false;
  }

  /** Visits the marker under a point, or else selects what is there, or nothing. */
  async pin(point: Point | null): Promise<void> {
    const marker = point && markerAt(this.markers, point);
    await (marker ? this.visit(marker.entry) : this.#show("selected", point && this.#pick(point)));
  }

  /** Selects an item and leaves the camera. Says whether that was still wanted when it was found. */
  pinNamed(id: string | null): Promise<boolean> {
    return this.#show("selected", id === null ? null : this.#ask((remote) => remote.inspect(id)));
  }

  /** Selects an item and brings it into view. */
  async select(id: string): Promise<void> {
    const found = await this.#worker.call((remote) => remote.inspect(id));
    if (!found) throw new Error(`The map has no lane "${id}".`);
    await this.#reveal(found);
  }

  /** Selects the lane at a position, if there is one, and brings it into view. */
  async goTo(x: number, y: number, z?: number): Promise<Inspection | null> {
    const found = await this.#worker.call((remote) => remote.inspectPoint(x, y, z));
    await this.#reveal(found);
    return found;
  }

  async #reveal(found: Inspection | null): Promise<void> {
    if ((await this.#show("selected", found)) && found && !this.#isGone) {
      this.view.reveal(...found.position);
      this.#listener.onRedraw();
    }
  }

  locate(x: number, y: number, z?: number): Promise<Location> {
    return this.#worker.call((remote) => remote.locate(x, y, z));
  }

  async toggleArrows(): Promise<void> {
    const isWanted = (this.showsArrows = !this.showsArrows);
    const tile = isWanted ? await this.#ask((remote) => remote.arrows()) : null;
    if (isWanted === this.showsArrows) this.#setOverlay(false, tile);
  }

  #setOverlay(isRoute: boolean, tile?: Uint8Array | null): void {
    if (this.#isGone) return;
    this.view.setOverlay(this.graphics.screen, isRoute, tile);
    this.#listener.onRedraw();
  }

  /** Fetches the tiles that the view needs finer, one at a time, so that the worker can answer in between. */
  async refine(): Promise<void> {
    const [index, level = 0] = this.isRefining || this.#isGone ? [] : (this.view.wantedTile() ?? []);
    if (index === undefined) return;
    this.isRefining = true;
    const tile = await this.#ask((remote) => remote.tile(index, level));
    if (!tile || this.#isGone) return;
    this.view.refineTile(this.graphics.screen, index, tile);
    this.isRefining = false;
    this.#listener.onRedraw();
    await this.refine();
  }

  /** Moves car and camera on, and says whether either has further to go. */
  advance(seconds: number): boolean {
    const car = this.playback.advance(seconds);
    if (car) this.view.placeCar(Float64Array.from(car.from.placement), Float64Array.from(car.to.placement), car.share);
    return this.view.advance(seconds) || this.playback.isMoving;
  }
}
