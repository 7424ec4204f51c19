// Serves the requests of one wasm module inside a worker.

import { transfer } from "comlink";
import type { Tables } from "../../assets.js";
import { nextTask } from "../../util/next-task.js";
import type { Flags } from "../protocol.js";
import { type Progress, RequestHost } from "./host.js";
import { RequestQueue } from "./queue.js";
import { tableLoaders } from "./tables.js";

/** Every module's generated script has these exports. */
interface Bindings {
  init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;
  request: (name: string, values: unknown[], host: RequestHost) => unknown;
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (value instanceof Uint8Array) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

/** Marks a reply so that its buffers are moved to the page, and not copied. */
export function moved<T>(reply: T): T {
  return typeof reply === "object" && reply !== null ? transfer(reply, buffersIn(reply)) : reply;
}

/** Returns the name of a lock that is held while the worker lives. Plain HTTP and sandboxed pages have no locks. */
function holdLock(): Promise<string | undefined> {
  return new Promise<string>((onHeld, onRefused) => {
    const lock = `roadlens-${crypto.randomUUID()}`;
    const holdForever = () => {
      onHeld(lock);
      return new Promise(() => undefined);
    };
    navigator.locks.request(lock, holdForever).catch(onRefused);
  }).catch(() => undefined);
}

export function moduleServer({ init, request }: Bindings, flags: Flags) {
  const queue = new RequestQueue((task) => void nextTask().then(task));

  function answer(name: string, values: unknown[], progress: Progress = () => undefined): unknown {
    const host = new RequestHost(flags[name]?.includes("files") ? (values.at(-1) as Blob[]) : [], progress);
    const value = request(name, values, host);
    return flags[name]?.includes("blob") ? { value, blob: host.blob } : value;
  }

  /** Runs the work of a request when its turn comes. */
  function enqueue(id: number, name: string, work: () => unknown): Promise<unknown> {
    const priority = flags[name]?.includes("background") ? 2 : flags[name]?.includes("tile") ? 1 : 0;
    return queue.add(id, priority, () => moved(work()));
  }

  const api = {
    async start(module: WebAssembly.Module, tables: Tables) {
      Object.assign(globalThis, tableLoaders(tables));
      await init({ module_or_path: module });
      return holdLock();
    },
    request: (id: number, name: string, values: unknown[]) => enqueue(id, name, () => answer(name, values)),
    cancel(id: number) {
      queue.cancel(id);
    },
  };
  return { api, answer, enqueue };
}

export type ModuleApi = ReturnType<typeof moduleServer>["api"];
