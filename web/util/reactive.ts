// Reactive state on signals. Watchers run after a change, not during it, so they never see half-updated state.

import { effect, signal, untracked } from "@preact/signals-core";
import { perOwner } from "./per-owner.js";

/** Backs a class's `accessor` field with a signal. Replace its value to change it; mutating it notifies nobody. */
export function reactive(_prototype: object, _name: string, field: PropertyDescriptor): void {
  const initial: PropertyDescriptor = { ...field };
  const signalOf = perOwner((owner: object) => signal<unknown>(initial.get?.call(owner)));
  field.get = function (this: object) {
    return signalOf(this).value;
  };
  field.set = function (this: object, value: unknown) {
    signalOf(this).value = value;
  };
}

/** Stands in for mutable state that cannot be held in a signal. */
export class Revision {
  readonly #count = signal(0);

  read(): number {
    return this.#count.value;
  }

  bump(): void {
    this.#count.value = this.#count.peek() + 1;
  }
}

/** Calls `onStale` once, when anything that the last job read has changed. */
export class Tracker {
  #dispose: (() => void) | undefined;

  constructor(private readonly onStale: () => void) {}

  run(job: () => void): void {
    this.stop();
    let hasRun = false;
    this.#dispose = effect(() => {
      const isStale = hasRun;
      hasRun = true;
      if (isStale) untracked(this.onStale);
      else job();
    });
  }

  stop(): void {
    this.#dispose?.();
  }
}

const pending = new Set<() => void>();

/** Runs all scheduled jobs now. */
export function flush(): void {
  for (const job of pending) {
    pending.delete(job);
    job();
  }
}

/** Runs a job in a microtask, once, however often it is scheduled before then. */
export function schedule(job: () => void): void {
  if (!pending.has(job)) queueMicrotask(flush);
  pending.add(job);
}

/** Schedules a job now, and again whenever something that it read has changed. */
export function watch(job: () => void, until?: AbortSignal): void {
  const run = () => {
    if (!until?.aborted) tracker.run(job);
  };
  const tracker = new Tracker(schedule.bind(null, run));
  until?.addEventListener("abort", tracker.stop.bind(tracker));
  schedule(run);
}
