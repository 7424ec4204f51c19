// Chooses the resolution of frames while the camera moves, so that a slow device keeps up.

const SCALES = [1, 0.7, 0.5, 0.35];
/** A frame that takes longer is slow, and one that takes half as long leaves room for the next scale. */
const SLOW_MS = 36;
/** One slow frame may have had another cause, and a scale is tried again only after many quick ones. */
const SLOW_FRAMES = 2;
const QUICK_FRAMES = 30;

export class Resolution {
  #level = 0;
  /** Counts slow frames in a row upward, and quick ones downward. */
  #streak = 0;

  /** This is the fraction of the device's pixels along each side. */
  get scale(): number {
    return SCALES[this.#level] ?? 1;
  }

  /** Takes the time of a frame that was drawn at the present scale. */
  record(milliseconds: number): void {
    if (milliseconds > SLOW_MS) this.#streak = Math.max(this.#streak, 0) + 1;
    else this.#streak = milliseconds <= SLOW_MS / 2 ? Math.min(this.#streak, 0) - 1 : 0;
    // Each scale has half the pixels of the one before.
    if (this.#streak === SLOW_FRAMES) this.#step(Math.ceil(Math.log2(milliseconds / SLOW_MS)));
    else if (this.#streak === -QUICK_FRAMES) this.#step(-1);
  }

  #step(levels: number): void {
    [this.#level, this.#streak] = [Math.max(0, Math.min(this.#level + levels, SCALES.length - 1)), 0];
  }
}
