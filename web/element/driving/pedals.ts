import type { Pedals } from "../../worker/drive.js";
import type { Command } from "../commands.js";

const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** The arrow keys, while the user drives. */
export class PedalKeys {
  isOn = false;

  readonly #held = new Set<string>();

  get pedals(): Pedals | undefined {
    const [up = 0, down = 0, left = 0, right = 0] = ARROWS.map((key) => Number(this.#held.has(key)));
    return this.isOn ? [up - down, left - right] : undefined;
  }

  /** For a key that goes down on the map. It counts until it comes up, or the map loses the focus. */
  commandFor({ key, shiftKey, target }: KeyboardEvent): Command | undefined {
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
