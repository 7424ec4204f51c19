import { type Remote, wrap } from "comlink";
import engineAddress from "../generated/engine_bg.wasm";
import type { WorkerApi } from "./worker.js";

const SPARE_DELAY_MS = 1000;

let engine: Promise<WebAssembly.Module> | undefined;
let spare: MapWorker | undefined;

/** Compiled once for all workers. Not streamed, since some hosts send wasm with the wrong type. */
function compiledEngine(): Promise<WebAssembly.Module> {
  engine ??= fetch(new URL(engineAddress, import.meta.url))
    .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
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
  readonly #worker = new Worker(new URL(WORKER_SCRIPT, import.meta.url));
  readonly #remote = wrap<WorkerApi>(this.#worker);
  readonly #started = compiledEngine().then((module) => this.#remote.start(module));
  readonly #ending = new AbortController();

  private constructor() {
    const fail = () => {
      this.end(new Error("the map reader could not be started"));
    };
    this.#worker.addEventListener("error", fail);
    this.#started.catch(fail);
  }

  /** Starts a worker ahead of need, once the first frames of the present map are done. */
  static prepare(): void {
    setTimeout(() => (spare ??= new MapWorker()), SPARE_DELAY_MS);
  }

  static take(): MapWorker {
    const worker = spare && !spare.#ending.signal.aborted ? spare : new MapWorker();
    spare = undefined;
    return worker;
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
        .then(resolve, (error: unknown) => {
          const hasCrashed = error instanceof Error && error.name === "RuntimeError";
          const crash = new Error("the map reader crashed or ran out of memory", { cause: error });
          reject(hasCrashed ? crash : (error as Error));
        })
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
