import { MapWorker, type ModuleWorker } from "./client.js";

/** One version of a map in an engine worker. An edit adds the next, and the worker ends with the last. */
export class MapVersion extends MapWorker {
  readonly number: number;
  /** All versions in a worker share this. */
  readonly #all: { made: number; open: number; closing?: Promise<unknown> };

  constructor(
    readonly worker: ModuleWorker<"engine">,
    earlier?: MapVersion,
  ) {
    super();
    this.#all = earlier ? earlier.#all : { made: 0, open: 0 };
    this.number = this.#all.made++;
    this.#all.open++;
    this.endWith(worker.ended);
  }

  /** Resolves once the versions that have ended have given their memory back. */
  async waitForRoom(): Promise<void> {
    await this.#all.closing;
  }

  protected request(signal: AbortSignal, name: string, values: unknown[]): Promise<unknown> {
    const either = signal === this.ended ? signal : AbortSignal.any([signal, this.ended]);
    return this.worker.send(either, (remote, id) => remote.request(id, name, values, this.number));
  }

  override end(reason?: unknown): void {
    if (this.ended.aborted) return;
    super.end(reason);
    if (--this.#all.open === 0) this.worker.end(reason);
    else this.#all.closing = Promise.allSettled([this.worker.call("closeVersion", this.number)]);
  }
}
