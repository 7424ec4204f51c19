// The page's side of the requests in protocol.ts.

import { type Remote, wrap } from "comlink";
import { fetchAsset, startWorker, tableSources } from "../assets.js";
import { Endable } from "./endable.js";
import type { BakedRequests, EngineRequests, ReviewRequests, ToolsRequests, TrafficRequests } from "./protocol.js";
import type { BakedApi } from "./worker/baked.js";
import type { EngineApi } from "./worker/engine.js";
import type { ModuleApi } from "./worker/server.js";

interface Tables {
  engine: EngineRequests;
  baked: BakedRequests;
  traffic: TrafficRequests;
  tools: ToolsRequests;
  review: ReviewRequests;
}

export type Module = keyof Tables;
export type RequestName<M extends Module> = keyof Tables[M] & string;
export type Arguments<M extends Module, Name extends RequestName<M>> = Tables[M][Name] extends (
  ...values: infer Values
) => unknown
  ? Values
  : never;
export type Reply<M extends Module, Name extends RequestName<M>> = Tables[M][Name] extends (
  ...values: never
) => infer Value
  ? Value
  : never;

type Api<M extends Module> = Remote<M extends "engine" ? EngineApi : M extends "baked" ? BakedApi : ModuleApi>;

/** Answers the requests about one map, whether it has been read or is baked. */
export abstract class MapWorker extends Endable {
  /** Is told why a request has to wait, and gets nothing once it has been answered. */
  onSetback: ((error: Error | undefined) => void) | undefined;

  protected abstract request(signal: AbortSignal, name: RequestName<"engine">, values: unknown[]): Promise<unknown>;

  call<Name extends RequestName<"engine">>(name: Name, ...values: Arguments<"engine", Name>) {
    return this.callUnless(this.ended, name, ...values);
  }

  callUnless<Name extends RequestName<"engine">>(
    signal: AbortSignal,
    name: Name,
    ...values: Arguments<"engine", Name>
  ) {
    return this.request(signal, name, values) as Promise<Reply<"engine", Name>>;
  }
}

const DESCRIPTIONS: Record<Module, string> = {
  engine: "the map reader",
  baked: "the module for baked maps",
  traffic: "the traffic simulation",
  tools: "the module for exports and sensors",
  review: "the module for reviews",
};

const modules = new Map<Module, Promise<WebAssembly.Module>>();

/** A module is compiled once for all workers. It is not streamed, since some hosts send wasm with the wrong type. */
function compiled(name: Module): Promise<WebAssembly.Module> {
  const module =
    modules.get(name) ??
    fetchAsset(name)
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((cause: unknown) => {
        modules.delete(name);
        throw new Error(`${DESCRIPTIONS[name]} could not be loaded`, { cause });
      });
  modules.set(name, module);
  return module;
}

/** Ending a worker is how running work is cancelled and how memory is given back, since WebAssembly can do neither. */
export class ModuleWorker<M extends Module> extends Endable {
  readonly #worker: Worker;
  readonly #remote: Remote<ModuleApi>;
  readonly #started: Promise<unknown>;
  #requests = 0;

  /** `onDeath` is called if the browser kills the worker. */
  constructor(
    readonly module: M,
    onDeath?: () => void,
  ) {
    super();
    this.#worker = startWorker(`${module}Worker`);
    this.#remote = wrap<ModuleApi>(this.#worker);
    const die = () => {
      if (!this.ended.aborted) onDeath?.();
      this.end(new Error(`${DESCRIPTIONS[module]} stopped`));
    };
    const fail = () => {
      this.end(new Error(`${DESCRIPTIONS[module]} could not be started`));
    };
    // A listener that stayed would keep the map that the worker was ended for.
    this.#worker.addEventListener("error", fail, { signal: this.ended });
    const watch = async (lock: string | undefined) => {
      this.#worker.removeEventListener("error", fail);
      this.#worker.addEventListener("error", die, { signal: this.ended });
      // A worker that is killed sends no event, but its lock is released.
      if (lock !== undefined) await navigator.locks.request(lock, die);
    };
    const started = Promise.all([compiled(module), tableSources()]).then((parts) => this.#remote.start(...parts));
    started.then(watch).catch(fail);
    this.#started = started;
  }

  /** Does one job in a worker of its own. */
  static async once<M extends Module, T>(
    module: M,
    job: (worker: ModuleWorker<M>) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    signal?.throwIfAborted();
    const worker = new ModuleWorker(module);
    if (signal) worker.endWith(signal);
    return job(worker).finally(() => {
      worker.end();
    });
  }

  call<Name extends RequestName<M>>(name: Name, ...values: Arguments<M, Name>): Promise<Reply<M, Name>> {
    return this.callUnless(this.ended, name, ...values);
  }

  /** Once the signal is aborted, this rejects, and the request is dropped if it has not started yet. */
  callUnless<Name extends RequestName<M>>(
    signal: AbortSignal,
    name: Name,
    ...values: Arguments<M, Name>
  ): Promise<Reply<M, Name>> {
    return this.send(signal, (remote, id) => remote.request(id, name, values)) as Promise<Reply<M, Name>>;
  }

  /** Sends a request under a new id, by which it is cancelled. */
  send(signal: AbortSignal, request: (remote: Api<M>, id: number) => Promise<unknown>): Promise<unknown> {
    const id = this.#requests++;
    const reply = this.use((remote) => request(remote, id), signal);
    reply.catch(() => (signal.aborted && !this.ended.aborted ? this.#remote.cancel(id) : undefined));
    return reply;
  }

  /** Calls the worker's script. Rejects with the reason when the worker is ended or the signal is aborted. */
  use<T>(job: (remote: Api<M>) => Promise<T>, signal = this.ended): Promise<T> {
    const signals = [this.ended, signal];
    return new Promise<T>((resolve, reject) => {
      const abort = ({ target }: Event) => {
        reject((target as AbortSignal).reason as Error);
      };
      for (const each of signals) each.throwIfAborted();
      for (const each of signals) each.addEventListener("abort", abort);
      void this.#started
        .then(() => {
          signal.throwIfAborted();
          return job(this.#remote as Api<M>);
        })
        .catch((cause: unknown) => {
          // After a trap, the module's memory cannot be trusted.
          if (cause instanceof Error && cause.name === "RuntimeError")
            this.end(new Error(`${DESCRIPTIONS[this.module]} crashed or ran out of memory`, { cause }));
          throw cause;
        })
        .then(resolve, reject)
        .finally(() => {
          for (const each of signals) each.removeEventListener("abort", abort);
        });
    });
  }

  override end(reason?: unknown): void {
    this.#worker.terminate();
    super.end(reason);
  }
}
