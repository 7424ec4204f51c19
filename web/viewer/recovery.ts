import type { OpenMap } from "./open-map.js";

/** A fault that comes back at once would otherwise reopen the map for ever. */
const MAX_ATTEMPTS = 3;
const PERIOD_MS = 60_000;

/** Decides whether a map that has lost its worker or its device is opened again. */
export class Recovery {
  #attempts: number[] = [];

  static async messageOfEnd({ ended }: OpenMap): Promise<string> {
    if (!ended.aborted) {
      await new Promise((resolve) => {
        ended.addEventListener("abort", resolve, { once: true });
      });
    }
    return (ended.reason as Error).message;
  }

  /** Each call counts as an attempt. */
  mayAttempt(): boolean {
    const now = performance.now();
    this.#attempts = [...this.#attempts.filter((time) => now - time < PERIOD_MS), now];
    return this.#attempts.length <= MAX_ATTEMPTS;
  }
}
