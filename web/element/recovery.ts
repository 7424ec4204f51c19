import type { OpenMap } from "./open-map.js";

/** A fault that comes back at once would otherwise reopen the map for ever. */
const MOST_ATTEMPTS = 3;
const PERIOD_MS = 60_000;

/** What the user was looking at. */
export interface Scene {
  camera: Float64Array;
  selected: string | undefined;
  route: [string, string] | undefined;
  showsArrows: boolean;
  isPaused: boolean;
}

/** Carries a scene over to a new copy of a map that has lost its worker or its device. */
export class Recovery {
  #attempts: number[] = [];

  static async causeOfEnd({ ended }: OpenMap): Promise<string> {
    if (!ended.aborted) {
      await new Promise((resolve) => {
        ended.addEventListener("abort", resolve, { once: true });
      });
    }
    return (ended.reason as Error).message;
  }

  /** Nothing where there have been too many. */
  attempt({ view, selected, routing, showsArrows, playback }: OpenMap): Scene | undefined {
    const now = performance.now();
    this.#attempts = [...this.#attempts.filter((time) => now - time < PERIOD_MS), now];
    if (this.#attempts.length > MOST_ATTEMPTS) return undefined;
    const route: Scene["route"] = routing.from && routing.to ? [routing.from, routing.to] : undefined;
    return { camera: view.camera, selected: selected?.id, route, showsArrows, isPaused: playback.isPaused };
  }

  restore(map: OpenMap, { selected, route, showsArrows, isPaused }: Scene): void {
    map.playback.isPaused = isPaused;
    void Promise.allSettled([
      selected === undefined ? undefined : map.pinNamed(selected),
      route && map.routing.show(...route, false),
      showsArrows ? map.toggleArrows() : undefined,
    ]);
  }
}
