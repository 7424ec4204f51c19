import { untracked } from "@preact/signals-core";
import { reactive } from "./reactive.js";

/** Runs one job at a time and skips those that a later one replaces, so that requests never pile up at the worker. */
export class LatestOnly {
  @reactive accessor isBusy = false;

  #next: (() => Promise<unknown>) | undefined;
  #running: Promise<void> | undefined;

  /** Resolves once no job is left. A watcher that calls this does not depend on what the job reads. */
  run(job: () => Promise<unknown>): Promise<void> {
    this.#next = job;
    return (this.#running ??= untracked(() => this.#work()));
  }

  async #work(): Promise<void> {
    this.isBusy = true;
    try {
      for (let job; (job = this.#next);) {
        this.#next = undefined;
        await job();
      }
    } finally {
      [this.#running, this.isBusy] = [undefined, false];
    }
  }
}
