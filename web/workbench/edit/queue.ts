// Edits, undoing and saving run one after another, each on the map as the one before has left it.

import { causeOf } from "../../element/cause.js";
import type { Desk } from "../../element/desk.js";
import type { OpenMap } from "../../element/open-map.js";

/** The subject of its notices. */
export const EDIT = "edit";

export class Queue {
  /** Whether anything has failed since the queue was last empty. */
  hasFailed = false;

  readonly #waiting: { map: OpenMap; key: string | undefined; done: Promise<boolean> }[] = [];

  constructor(private readonly desk: Desk) {}

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  has({ lineage }: OpenMap): boolean {
    return this.#waiting.some(({ map }) => map.lineage === lineage);
  }

  /** Says whether it was done. One with the same `key` as the last in the queue, as after a double click, is done once. */
  add(map: OpenMap, failure: string, action: (map: OpenMap) => Promise<unknown>, key?: string): Promise<boolean> {
    const { desk } = this;
    const last = this.#waiting.at(-1);
    if (key !== undefined && last?.key === key && last.map.lineage === map.lineage) return last.done;
    this.hasFailed &&= last !== undefined;
    const run = async () => {
      await last?.done;
      // A film needs one map from its first frame to its last.
      await Promise.allSettled([desk.shelf.loading?.done, map.latest.car.driving?.sensors.filmed]);
      try {
        if (!map.latest.isClosed) await action(map.latest);
        return true;
      } catch (error) {
        this.hasFailed = true;
        if (!map.latest.isClosed)
          desk.tell({ message: `${failure}: ${causeOf(error)}.`, isError: true, subjects: [EDIT] });
        return false;
      } finally {
        this.#waiting.shift();
        desk.refresh();
      }
    };
    const done = run();
    map.lineage.queuedEdits = done;
    this.#waiting.push({ map, key, done });
    desk.refresh();
    return done;
  }
}
