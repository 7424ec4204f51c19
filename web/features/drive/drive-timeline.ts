import type { Playable } from "../../ui/timeline.js";
import { reactive } from "../../util/reactive.js";
import type { CarState } from "./car-state.js";

/** A drive has no end, so its timeline grows by so many seconds whenever it is full. */
const GROWTH = 60;

interface Drive {
  readonly car: CarState;
  readonly elapsed: number;
  rate: number;
  stepOnce(direction: number): Promise<void>;
  seek(seconds: number): Promise<void>;
}

/** Shows the map's own drive on a timeline. */
export class DriveTimeline implements Playable {
  @reactive accessor duration = GROWTH;
  @reactive accessor isLooping = false;
  /** Holds the time that is being gone to. */
  @reactive private accessor goal: number | undefined;

  constructor(private readonly drive: Drive) {}

  get time(): number {
    return this.goal ?? this.drive.elapsed;
  }

  get isPlaying(): boolean {
    return !this.drive.car.isPaused;
  }

  get rate(): number {
    return this.drive.rate;
  }

  set rate(rate: number) {
    this.drive.rate = rate;
  }

  toggle(): void {
    this.drive.car.isPaused = this.isPlaying;
  }

  step(direction: number): void {
    void this.drive.stepOnce(direction);
  }

  seek(time: number): void {
    this.goal = Math.max(time, 0);
    void this.drive.seek(this.goal).finally(() => (this.goal = undefined));
  }

  /** Runs after each frame of the drive. */
  keepUp(mayLoop: boolean): void {
    if (this.time <= this.duration) return;
    if (this.isLooping && mayLoop) this.seek(0);
    else this.duration = GROWTH * Math.ceil(this.time / GROWTH);
  }
}
