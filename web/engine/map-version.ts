import type { Arguments, MapWorker, ModuleWorker, Reply, RequestName } from "./client.js";

/** One version of a map in an engine worker. An edit adds the next, and the worker ends with the last. */
export class MapVersion implements MapWorker {
  readonly ended: AbortSignal;
  readonly number: number;
  readonly #ending = new AbortController();
  readonly #counts: { made: number; open: number };

  constructor(
    readonly worker: ModuleWorker<"engine">,
    earlier?: MapVersion,
  ) {
    this.#counts = earlier ? earlier.#counts : { made: 0, open: 0 };
    this.number = this.#counts.made++;
    this.#counts.open++;
    this.ended = AbortSignal.any([worker.ended, this.#ending.signal]);
  }

  call<Name extends RequestName<"engine">>(name: Name, ...values: Arguments<"engine", Name>) {
    return this.callUnless(this.ended, name, ...values);
  }

  callUnless<Name extends RequestName<"engine">>(
    signal: AbortSignal,
    name: Name,
    ...values: Arguments<"engine", Name>
  ) {
    const either = signal === this.ended ? signal : AbortSignal.any([signal, this.ended]);
    const reply = this.worker.send(either, (remote, id) => remote.request(id, name, values, this.number));
    return reply as Promise<Reply<"engine", Name>>;
  }

  endWith(signal: AbortSignal): void {
    const end = () => {
      this.end(signal.reason);
    };
    signal.addEventListener("abort", end, { signal: this.ended });
  }

  end(reason?: unknown): void {
    if (this.ended.aborted) return;
    this.#ending.abort(reason);
    if (--this.#counts.open === 0) this.worker.end(reason);
    else void Promise.allSettled([this.worker.call("closeVersion", this.number)]);
  }
}
