import type { OpenMap } from "./open-map.js";
import type { Visibility } from "./styling.js";

/** A fault that comes back at once would otherwise reopen the map for ever. */
const MOST_ATTEMPTS = 3;
const PERIOD_MS = 60_000;

/** What the user was looking at, to be carried over to a new copy of the map. */
export interface Scene {
  camera: Float64Array;
  selected: string | undefined;
  route: [string, string] | undefined;
  visibility: Visibility;
  isPaused: boolean;
  isCarWanted: boolean;
  isIntroduced: boolean;
}

export function sceneOf({ view, selection, routing, styling: { visibility }, car, isIntroduced }: OpenMap): Scene {
  const route: Scene["route"] = routing.from && routing.to ? [routing.from, routing.to] : undefined;
  return {
    camera: view.camera,
    selected: selection.name,
    route,
    visibility,
    isPaused: car.isPaused,
    isCarWanted: car.isWanted,
    isIntroduced,
  };
}

export function restoreScene(
  map: OpenMap,
  { camera, selected, route, visibility, isPaused, isCarWanted, isIntroduced }: Scene,
): void {
  map.view.restoreCamera(camera);
  map.hasBeenShown = true;
  map.car.isPaused = isPaused;
  map.car.isWanted = isCarWanted;
  map.styling.visibility = visibility;
  map.isIntroduced = isIntroduced;
  void Promise.allSettled([
    selected === undefined ? undefined : map.selection.pinNamed(selected),
    route && map.routing.show(...route, false),
  ]);
}

/** Decides whether a map that has lost its worker or its device is opened again. */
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

  /** Counts as an attempt. */
  mayAttempt(): boolean {
    const now = performance.now();
    this.#attempts = [...this.#attempts.filter((time) => now - time < PERIOD_MS), now];
    return this.#attempts.length <= MOST_ATTEMPTS;
  }
}
