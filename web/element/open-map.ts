import { proxy, type Remote } from "comlink";
import type { Inspection } from "../generated/Inspection.js";
import type { Location } from "../generated/Location.js";
import type { View } from "../generated/view-webgpu.js";
import { MapWorker } from "../worker/client.js";
import type { Opened, WorkerApi } from "../worker/worker.js";
import type { Point } from "./gestures.js";
import { graphics, type Graphics } from "./graphics.js";
import { Playback } from "./playback.js";
import { Routing } from "./routing.js";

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
  readonly findings: Opened["findings"];
  readonly hasTerrain: boolean;
  readonly isEmpty: boolean;
  readonly view: View;
  readonly graphics: Graphics;
  readonly playback: Playback;
  readonly routing: Routing;
  readonly request: MapRequest;
  showsArrows = false;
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
  #isClosed = false;

  private constructor(worker: MapWorker, request: MapRequest, opened: Opened, gpu: Graphics, listener: MapListener) {
    this.#worker = worker;
    this.#listener = listener;
    this.graphics = gpu;
    this.request = request;
    this.info = opened.info;
    this.findings = opened.findings;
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
    this.#isClosed = true;
    this.#worker.end();
    this.view.free();
  }

  /** Null where the worker cannot answer. */
  async #ask<T>(request: (remote: Remote<WorkerApi>) => Promise<T>): Promise<T | null> {
    try {
      return await this.#worker.call(request);
    } catch (error) {
      if (!this.#isClosed) this.#listener.onFailure(error);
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
    if (this.#isClosed || request !== this.#requests[slot]) return false;
    this[slot] = found;
    if (isOther) {
      if (lit) this.view.highlight(this.graphics.screen, slot === "selected", lit.feature, lit.tile);
      else this.view.clearHighlight(slot === "selected");
      this.#listener.onRedraw();
      if (slot === "selected") this.#listener.onSelect(found?.id ?? null);
    }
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
    } while (asked !== this.#pointer && !this.#isClosed);
    this.#isPicking = false;
  }

  /** Selects what is under a point, or nothing. */
  async pin(point: Point | null): Promise<void> {
    await this.#show("selected", point && this.#pick(point));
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
    if ((await this.#show("selected", found)) && found && !this.#isClosed) {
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
    if (this.#isClosed) return;
    this.view.setOverlay(this.graphics.screen, isRoute, tile);
    this.#listener.onRedraw();
  }

  /** Moves car and camera on, and says whether either has further to go. */
  advance(seconds: number): boolean {
    const car = this.playback.advance(seconds);
    if (car) this.view.placeCar(Float64Array.from(car.from.placement), Float64Array.from(car.to.placement), car.share);
    return this.view.advance(seconds) || this.playback.isMoving;
  }
}
