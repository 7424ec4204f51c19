import type { CarStatus } from "../generated/CarStatus.js";
import type { Journey } from "../generated/Journey.js";

/** Seconds of watching that are kept in hand, so that a busy worker never makes the car stutter. */
const BUFFER_SECONDS = 1.5;

export interface CarPose {
  from: CarStatus;
  to: CarStatus;
  share: number;
}

/** Plays the simulation's fixed steps at the pace of the screen. */
export class Playback {
  isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  rate = 1;
  /** False on a map without a lane to drive on. */
  hasCar = true;
  isWanted = true;

  readonly #steps: CarStatus[] = [];
  readonly #fetch: (seconds: number) => Promise<Journey | null>;
  readonly #onFetched: () => void;
  #stepSeconds = 1;
  #share = 0;
  #isFetching = false;

  constructor(fetch: (seconds: number) => Promise<Journey | null>, onFetched: () => void) {
    this.#fetch = fetch;
    this.#onFetched = onFetched;
  }

  get status(): CarStatus | undefined {
    return this.#steps[0];
  }

  get isMoving(): boolean {
    return this.hasCar && this.isWanted && !this.isPaused;
  }

  advance(seconds: number): CarPose | undefined {
    if (!this.isWanted) return undefined;
    if (!this.isPaused && this.#steps.length > 1) {
      const position = Math.min(this.#share + (seconds * this.rate) / this.#stepSeconds, this.#steps.length - 1);
      this.#steps.splice(0, Math.floor(position));
      this.#share = position % 1;
    }
    void this.#refill();
    const [from, next] = this.#steps;
    return from && { from, to: next?.trip === from.trip ? next : from, share: this.#share };
  }

  async #refill(): Promise<void> {
    const wanted = BUFFER_SECONDS * this.rate;
    if (this.#isFetching || !this.hasCar || this.#steps.length * this.#stepSeconds >= wanted) return;
    this.#isFetching = true;
    const journey = await this.#fetch(wanted);
    this.#isFetching = false;
    this.hasCar = journey !== null;
    if (journey) {
      this.#stepSeconds = journey.stepSeconds;
      this.#steps.push(...journey.steps);
    }
    this.#onFetched();
  }
}
