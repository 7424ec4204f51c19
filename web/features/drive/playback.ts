import { reactive } from "../../util/reactive.js";
import type { Step } from "../../engine/protocol.js";
import type { Pedals } from "./pedals.js";

/**
 * This many seconds are buffered, so that a busy worker never makes the cars stutter. Manual driving needs less delay.
 */
const BUFFER_SECONDS = { automatic: 0.6, manual: 0.1 };

/** Stands for the drive in the worker. */
interface StepSource {
  fetch(count: number, shown: number, pedals?: Pedals): Promise<Step[] | null>;
  rewind(tick: number): unknown;
}

/** Plays one drive's fixed steps at the pace of the screen. */
export class Playback {
  /** Holds the step on screen, and those that follow it. */
  readonly steps: [Step, ...Step[]];
  @reactive accessor shown: Step;
  /** Holds the fraction of the way to the next step. */
  fraction = 0;

  #fetching: Promise<void> | undefined;

  constructor(
    first: Step,
    readonly stepSeconds: number,
    private readonly source: StepSource,
  ) {
    [this.steps, this.shown] = [[first], first];
  }

  /** `seconds` is the simulated time to advance by, and `rate` the simulated seconds per real second. */
  advance(seconds: number, rate: number, pedals?: Pedals): void {
    const position = Math.min(this.fraction + seconds / this.stepSeconds, this.steps.length - 1);
    this.steps.splice(0, Math.floor(position));
    [this.shown, this.fraction] = [this.steps[0], position % 1];
    const wanted = Math.max(rate * (pedals ? BUFFER_SECONDS.manual : BUFFER_SECONDS.automatic), 1.5 * seconds);
    void this.#fill(Math.ceil(wanted / this.stepSeconds) + 1, pedals);
  }

  /** Advances exactly onto the next step. */
  async step(pedals?: Pedals): Promise<void> {
    await this.#fetching;
    await this.#fill(2, pedals);
    if (this.steps.length > 1) this.steps.shift();
    [this.shown, this.fraction] = [this.steps[0], 0];
  }

  /**
   * Drops the steps that are not on screen yet, so that a change counts from now. Returns the last tick that is kept.
   */
  rewind(): number {
    this.steps.splice(this.fraction > 0 ? 2 : 1);
    this.#fetching = undefined;
    const { tick } = this.steps[1] ?? this.steps[0];
    this.source.rewind(tick);
    return tick;
  }

  #fill(count: number, pedals?: Pedals): Promise<void> | undefined {
    if (this.#fetching || this.steps.length >= count) return this.#fetching;
    const fetching = this.source.fetch(count - this.steps.length, this.steps[0].tick, pedals).then((steps) => {
      if (fetching !== this.#fetching) return;
      this.steps.push(...(steps ?? []));
      this.#fetching = undefined;
    });
    return (this.#fetching = fetching);
  }
}
