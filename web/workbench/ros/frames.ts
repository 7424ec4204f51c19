// The tree of frames, as /tf and /tf_static tell it.

import type { Pose } from "./messages.js";

/** Enough for a message that is a few seconds late. */
const MOST_SAMPLES = 200;
const MOST_FRAMES = 2000;
const DEEPEST = 64;

interface Link {
  parent: string;
  samples: [seconds: number, Pose][];
}

const plain = (frame: string) => frame.replace(/^\//, "");

export class Frames {
  readonly #links = new Map<string, Link>();

  add(parent: string, child: string, seconds: number, pose: Pose): void {
    const known = this.#links.get(plain(child));
    if (!known && this.#links.size >= MOST_FRAMES) return;
    const link = known?.parent === plain(parent) ? known : { parent: plain(parent), samples: [] };
    // A clock that has gone back has started anew.
    if ((link.samples.at(-1)?.[0] ?? 0) > seconds + 1) link.samples = [];
    link.samples = [...link.samples.slice(1 - MOST_SAMPLES), [seconds, pose]];
    this.#links.set(plain(child), link);
  }

  /** The same, unless that child is known to hang on another frame. */
  suggest(parent: string, child: string, seconds: number, pose: Pose): void {
    if ((this.#links.get(plain(child))?.parent ?? plain(parent)) === plain(parent))
      this.add(parent, child, seconds, pose);
  }

  /** From the map's frame down to another, each as it was nearest to a time. Nothing where there is no such way. */
  path(map: string, frame: string, seconds: number): Pose[] | undefined {
    const poses: Pose[] = [];
    for (let at = plain(frame); at !== plain(map) && at !== "";) {
      const link = this.#links.get(at);
      if (!link || poses.length === DEEPEST) return undefined;
      const miss = ([time]: [number, Pose]) => Math.abs(time - seconds);
      poses.unshift(link.samples.reduce((best, sample) => (miss(sample) <= miss(best) ? sample : best))[1]);
      at = link.parent;
    }
    return poses;
  }
}
