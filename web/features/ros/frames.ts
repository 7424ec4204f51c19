// Keeps the tree of frames from /tf and /tf_static.

import type { Pose } from "./messages.js";

/** This many samples are enough for a message that is a few seconds late. */
const MAX_SAMPLES = 200;
const MAX_FRAMES = 2000;
const MAX_DEPTH = 64;

interface Link {
  parent: string;
  samples: [seconds: number, Pose][];
}

const plain = (frame: string) => frame.replace(/^\//, "");

export class Frames {
  readonly #links = new Map<string, Link>();

  add(parent: string, child: string, seconds: number, pose: Pose): void {
    const known = this.#links.get(plain(child));
    if (!known && this.#links.size >= MAX_FRAMES) return;
    const link = known?.parent === plain(parent) ? known : { parent: plain(parent), samples: [] };
    // A clock that has gone back has been restarted.
    if ((link.samples.at(-1)?.[0] ?? 0) > seconds + 1) link.samples = [];
    link.samples = [...link.samples.slice(1 - MAX_SAMPLES), [seconds, pose]];
    this.#links.set(plain(child), link);
  }

  /** Adds a transform, unless the child is known to have another parent. */
  suggest(parent: string, child: string, seconds: number, pose: Pose): void {
    if ((this.#links.get(plain(child))?.parent ?? plain(parent)) === plain(parent))
      this.add(parent, child, seconds, pose);
  }

  /**
   * Returns the poses from the map's frame down to another, each nearest to a time, or nothing if they are not
   * connected.
   */
  path(map: string, frame: string, seconds: number): Pose[] | undefined {
    const poses: Pose[] = [];
    for (let at = plain(frame); at !== plain(map) && at !== "";) {
      const link = this.#links.get(at);
      if (!link || poses.length === MAX_DEPTH) return undefined;
      const miss = ([time]: [number, Pose]) => Math.abs(time - seconds);
      poses.unshift(link.samples.reduce((best, sample) => (miss(sample) <= miss(best) ? sample : best))[1]);
      at = link.parent;
    }
    return poses;
  }
}
