import { reactive } from "../../util/reactive.js";

/** The values are forward and to the left, each from -1 to 1. */
export type Pedals = [number, number];

const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** Tracks the arrow keys while the user drives. */
export class PedalKeys {
  @reactive accessor isOn = false;

  readonly #held = new Set<string>();

  get pedals(): Pedals | undefined {
    const [up = 0, down = 0, left = 0, right = 0] = ARROWS.map((key) => Number(this.#held.has(key)));
    return this.isOn ? [up - down, left - right] : undefined;
  }

  /** Takes a key that is pressed on the map. It counts until it is released, or the map loses the focus. */
  commandFor({ key, shiftKey, target }: KeyboardEvent): (() => void) | undefined {
    if (!this.isOn || shiftKey || !ARROWS.includes(key)) return undefined;
    return () => {
      if (this.#held.has(key)) return;
      const listening = new AbortController();
      const release = (event: Event) => {
        if (event instanceof KeyboardEvent && event.key !== key) return;
        this.#held.delete(key);
        listening.abort();
      };
      this.#held.add(key);
      for (const name of ["keyup", "blur"]) target?.addEventListener(name, release, { signal: listening.signal });
    };
  }
}
