import type { Playable } from "../../ui/timeline.js";
import { reactive } from "../../util/reactive.js";

/** Holds the time on screen, in seconds from the start of the recordings. */
export class Timeline implements Playable {
  @reactive accessor time = 0;
  @reactive accessor duration = 0;
  @reactive accessor rate = 1;
  @reactive accessor isPlaying = false;
  @reactive accessor isLooping = true;
  stepSeconds = 1;

  seek(time: number): void {
    this.time = Math.max(0, Math.min(time, this.duration));
  }

  /** At the end, playing starts again. */
  toggle(): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.time >= this.duration) this.time = 0;
  }

  /** Pauses, and goes to the next multiple of a step, or with -1 to the one before. */
  step(direction: number): void {
    const seconds = direction * this.stepSeconds;
    this.isPlaying = false;
    this.seek((Math.floor(this.time / seconds + 1e-3) + 1) * seconds);
  }

  /** Returns whether it is still playing. */
  advance(seconds: number): boolean {
    if (!this.isPlaying || this.duration === 0) return false;
    const time = this.time + seconds * this.rate;
    this.seek(this.isLooping && time > this.duration ? 0 : time);
    this.isPlaying = this.isLooping || time < this.duration;
    return this.isPlaying;
  }
}
