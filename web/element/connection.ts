import type { Remote } from "comlink";
import type { MapWorker } from "../worker/client.js";
import type { WorkerApi } from "../worker/worker.js";
import type { Graphics } from "./graphics.js";

export type Request<T> = (remote: Remote<WorkerApi>) => Promise<T>;

export interface MapListener {
  /** The picture is out of date. */
  onRedraw: () => void;
  /** Only the panels are. */
  onChange: () => void;
  /** Its picture may have been stored. */
  onFinish: () => void;
  onSelect: (id: string | null) => void;
  onFailure: (error: unknown) => void;
}

/** What the parts of an open map share: the way to its worker, and to the page. */
export class Connection {
  /** Aborted, with the reason, once the map has lost its worker or its device, or has been closed. */
  readonly ended: AbortSignal;

  constructor(
    readonly worker: MapWorker,
    readonly graphics: Graphics,
    readonly listener: MapListener,
  ) {
    this.ended = AbortSignal.any([worker.ended, graphics.lost]);
  }

  /** From then on, the map's view must not be drawn on. */
  get isGone(): boolean {
    return this.ended.aborted || this.graphics.isLost();
  }

  /** Null where the worker cannot answer. */
  async ask<T>(request: Request<T>): Promise<T | null> {
    try {
      return await this.worker.call(request);
    } catch (error) {
      if (!this.ended.aborted) this.listener.onFailure(error);
      return null;
    }
  }
}

/** Runs one job at a time and skips those that are overtaken, so that questions never pile up at the worker. */
export class LatestOnly {
  #next: (() => Promise<unknown>) | undefined;
  #running: Promise<void> | undefined;

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** Resolves once there is nothing left to do. */
  run(job: () => Promise<unknown>): Promise<void> {
    this.#next = job;
    return (this.#running ??= this.#work());
  }

  async #work(): Promise<void> {
    try {
      for (let job; (job = this.#next);) {
        this.#next = undefined;
        await job();
      }
    } finally {
      this.#running = undefined;
    }
  }
}
