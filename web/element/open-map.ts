import { proxy, type Remote } from "comlink";
import type { Inspection } from "../generated/Inspection.js";
import type { View } from "../generated/view-webgpu.js";
import { MapWorker } from "../worker/client.js";
import type { Opened, WorkerApi } from "../worker/worker.js";
import type { Point } from "./gestures.js";
import { graphics, type Graphics } from "./graphics.js";
import { Playback } from "./playback.js";

export interface MapListener {
  /** The picture is out of date. */
  onRedraw(): void;
  /** Only the panels are. */
  onChange(): void;
  onSelect(id: string | null): void;
  onFailure(error: unknown): void;
}

type Slot = "hovered" | "selected";

/** One map: the worker that owns it, its view on the GPU, and what the user points at. */
export class OpenMap {
  readonly info: Opened["info"];
  readonly findings: Opened["findings"];
  readonly isEmpty: boolean;
  readonly view: View;
  readonly graphics: Graphics;
  readonly playback: Playback;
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

  private constructor(worker: MapWorker, opened: Opened, gpu: Graphics, listener: MapListener) {
    this.#worker = worker;
    this.#listener = listener;
    this.graphics = gpu;
    this.info = opened.info;
    this.findings = opened.findings;
    this.isEmpty = opened.tiles.length === 0;
    this.view = new gpu.View(gpu.screen, opened.materials, opened.ground);
    for (const tile of opened.tiles) this.view.addTile(gpu.screen, tile);
    this.view.setCarModel(gpu.screen, opened.car);
    const drive = (seconds: number) => this.#ask((remote) => remote.drive(seconds));
    this.playback = new Playback(drive, () => {
      listener.onRedraw();
    });
  }

  static async open(
    file: Promise<Blob>,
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
      const reading = file.then((blob) => worker.call((remote) => remote.open(blob, proxy(progress))));
      const [opened, gpu] = await Promise.all([reading, graphics()]);
      signal.throwIfAborted();
      return new OpenMap(worker, opened, gpu, listener);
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

  /** Selects a lane and brings it into view. */
  async select(id: string): Promise<void> {
    const found = await this.#worker.call((remote) => remote.inspect(id));
    if (!found) throw new Error(`The map has no lane "${id}".`);
    if (await this.#show("selected", found)) {
      this.view.reveal(...found.position);
      this.#listener.onRedraw();
    }
  }

  /** Moves car and camera on, and says whether either has further to go. */
  advance(seconds: number): boolean {
    const car = this.playback.advance(seconds);
    if (car) this.view.placeCar(Float64Array.from(car.from.placement), Float64Array.from(car.to.placement), car.share);
    return this.view.advance(seconds) || this.playback.isMoving;
  }
}
