import type { Pedals, Step } from "../../worker/drive.js";

/** Seconds of watching that are kept in hand, so that a busy worker never makes the cars stutter. Keys cannot wait so long. */
const BUFFER_SECONDS = { usual: 0.6, byHand: 0.1 };

/** The drive in the worker. */
interface StepSource {
  fetch(count: number, shown: number, pedals?: Pedals): Promise<Step[] | null>;
  rewind(tick: number): unknown;
}

/** Plays one drive's fixed steps at the pace of the screen. */
export class Playback {
  /** The one on screen, and those that follow it. */
  readonly steps: [Step, ...Step[]];
  /** Of the way to the next. */
  share = 0;

  #fetching: Promise<void> | undefined;

  constructor(
    first: Step,
    readonly stepSeconds: number,
    private readonly source: StepSource,
  ) {
    this.steps = [first];
  }

  /** Both are in the drive's own seconds: those to go on by, and those that pass in one of the user's. */
  advance(seconds: number, rate: number, pedals?: Pedals): void {
    const position = Math.min(this.share + seconds / this.stepSeconds, this.steps.length - 1);
    this.steps.splice(0, Math.floor(position));
    this.share = position % 1;
    const wanted = Math.max(rate * (pedals ? BUFFER_SECONDS.byHand : BUFFER_SECONDS.usual), 1.5 * seconds);
    void this.#fill(Math.ceil(wanted / this.stepSeconds) + 1, pedals);
  }

  /** Exactly onto the next step. */
  async step(pedals?: Pedals): Promise<void> {
    await this.#fetching;
    await this.#fill(2, pedals);
    if (this.steps.length > 1) this.steps.shift();
    this.share = 0;
  }

  /** Drops the steps that are not on screen yet, so that a change counts from now. Gives the last that is kept. */
  rewind(): number {
    this.steps.splice(this.share > 0 ? 2 : 1);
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
