import { MapWorker, type Request } from "../worker/client.js";
import type { MapRequest } from "../worker/core.js";
import type { Graphics } from "./graphics.js";

/** Connects the parts of an open map to its worker and to the graphics device. */
export class Connection {
  /** Is aborted, with the reason, once the map has lost its worker or its device, or has been closed. */
  readonly ended: AbortSignal;

  #second: Promise<MapWorker<"full">> | undefined;

  constructor(
    readonly worker: MapWorker,
    private readonly map: MapRequest,
    readonly graphics: Graphics,
    readonly onFailure: (error: unknown) => void,
  ) {
    this.ended = AbortSignal.any([worker.ended, graphics.lost]);
  }

  /** Once this is true, the map's view must not be used for drawing. */
  get isGone(): boolean {
    return this.ended.aborted || this.graphics.isLost();
  }

  /** Resolves to null if the worker cannot answer. */
  ask<T>(request: Request<T>): Promise<T | null> {
    return this.#orNull(this.worker.call(request));
  }

  askFull<T>(request: Request<T, "full">): Promise<T | null> {
    return this.#orNull(this.callFull(request));
  }

  /** Where the map's worker has only the core engine, a second one reads the map again. */
  async callFull<T>(request: Request<T, "full">): Promise<T> {
    const worker = this.worker.isFull() ? this.worker : await (this.#second ??= this.#startSecond());
    return worker.call(request);
  }

  /**
   * A failed start, as when the file has changed on disk, fails only the request. After it, each worker ends with the
   * other.
   */
  async #startSecond(): Promise<MapWorker<"full">> {
    this.ended.throwIfAborted();
    const second = new MapWorker("full");
    second.endWith(this.ended);
    try {
      await second.call((remote) => remote.adopt(this.map));
    } catch (error) {
      second.end();
      this.#second = undefined;
      throw error;
    }
    this.worker.endWith(second.ended);
    return second;
  }

  #orNull<T>(answer: Promise<T>): Promise<T | null> {
    return answer.catch((error: unknown) => {
      if (!this.ended.aborted) this.onFailure(error);
      return null;
    });
  }
}
