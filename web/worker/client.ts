import { type Remote, wrap } from "comlink";
import { ASSETS, fetchAsset, startWorker } from "../assets.js";
import type { WorkerApi } from "./worker.js";

const SPARE_DELAY_MS = 1000;

/** Differs between builds whose readers do. A saved page keeps no pictures, and has none. */
export const BUILD = ASSETS.engine.protocol === "data:" ? undefined : ASSETS.engine.pathname;

let engine: Promise<WebAssembly.Module> | undefined;
let spare: MapWorker | undefined;

/** Compiled once for all workers. Not streamed, since some hosts send wasm with the wrong type. */
function compiledEngine(): Promise<WebAssembly.Module> {
  engine ??= fetchAsset("engine")
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((cause: unknown) => {
      engine = undefined;
      throw new Error("the map reader could not be loaded", { cause });
    });
  return engine;
}

/**
 * A worker for one map. Ending it is how a load is cancelled and how a map's memory is given back,
 * since WebAssembly can do neither.
 */
export class MapWorker {
  /** On this page. */
  static hasBeenUsed = false;

  readonly #worker = startWorker("worker");
  readonly #remote = wrap<WorkerApi>(this.#worker);
  #started: Promise<unknown>;
  readonly #ending = new AbortController();

  private constructor() {
    const die = () => {
      // What has killed one worker may have killed the spare one too, whose death is not known yet.
      if (!this.ended.aborted) spare?.end();
      this.end(new Error("the map reader stopped"));
    };
    // A listener that stayed would keep the map that the worker was ended for.
    const fail = () => {
      this.end(new Error("the map reader could not be started"));
    };
    this.#worker.addEventListener("error", fail, { signal: this.ended });
    const watch = async (lock: string | undefined) => {
      this.#worker.removeEventListener("error", fail);
      this.#worker.addEventListener("error", die, { signal: this.ended });
      // A worker that is killed sends no event, but its lock is released.
      if (lock !== undefined) await navigator.locks.request(lock, die);
    };
    const started = compiledEngine().then((module) => this.#remote.start(module));
    started.then(watch).catch(fail);
    this.#started = started;
    MapWorker.hasBeenUsed = true;
  }

  /** Aborted, with the reason, once the worker has been ended or has died. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  /** Starts a worker ahead of need, once the first frames of the present map are done. */
  static prepare(): void {
    setTimeout(() => (spare ??= new MapWorker()), SPARE_DELAY_MS);
  }

  /** Runs one request in a worker of its own, which leaves the spare one for the next map. */
  static async once<T>(request: (remote: Remote<WorkerApi>) => Promise<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const worker = new MapWorker();
    const end = () => {
      worker.end(signal.reason);
    };
    signal.addEventListener("abort", end, { signal: worker.ended });
    return worker.call(request).finally(end);
  }

  static take(): MapWorker {
    const worker = spare && !spare.#ending.signal.aborted ? spare : new MapWorker();
    spare = undefined;
    return worker;
  }

  /** Has later calls wait for this one, and fail with it. */
  callFirst(request: (remote: Remote<WorkerApi>) => Promise<void>): void {
    this.#started = this.call(request);
    this.#started.catch((error: unknown) => {
      this.end(error);
    });
  }

  /** Rejects with the reason when the worker is ended. */
  call<T>(request: (remote: Remote<WorkerApi>) => Promise<T>): Promise<T> {
    const { signal } = this.#ending;
    return new Promise<T>((resolve, reject) => {
      signal.throwIfAborted();
      const abort = () => {
        reject(signal.reason as Error);
      };
      signal.addEventListener("abort", abort);
      void this.#started
        .then(() => request(this.#remote))
        .catch((error: unknown) => {
          // After a trap, the module's memory cannot be trusted.
          const hasCrashed = error instanceof Error && error.name === "RuntimeError";
          if (hasCrashed) this.end(new Error("the map reader crashed or ran out of memory", { cause: error }));
          throw error;
        })
        .then(resolve, reject)
        .finally(() => {
          signal.removeEventListener("abort", abort);
        });
    });
  }

  end(reason?: unknown): void {
    this.#worker.terminate();
    this.#ending.abort(reason);
  }
}
