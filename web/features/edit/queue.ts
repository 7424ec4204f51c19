// Edits, undoing and saving run one after another, each on the map as the one before has left it.

import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { carOf } from "../drive/car.js";

/** Notices about edits have this subject. */
export const EDIT = "edit";

export class Queue {
  /** Is true if anything has failed since the queue was last empty. */
  hasFailed = false;

  @reactive private accessor waiting: { map: OpenMap; key: string | undefined; done: Promise<boolean> }[] = [];

  constructor(private readonly viewer: Viewer) {}

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  has({ lineage }: OpenMap): boolean {
    return this.waiting.some(({ map }) => map.lineage === lineage);
  }

  /**
   * Returns whether the action succeeded. An action with the same `key` as the last, as after a double click, runs
   * once.
   */
  add(map: OpenMap, failure: string, action: (map: OpenMap) => Promise<unknown>, key?: string): Promise<boolean> {
    const { ui, maps } = this.viewer;
    const last = this.waiting.at(-1);
    if (key !== undefined && last?.key === key && last.map.lineage === map.lineage) return last.done;
    this.hasFailed &&= last !== undefined;
    const run = async () => {
      await last?.done;
      // A camera recording needs one map from its first frame to its last.
      await Promise.allSettled([maps.loading?.done, carOf(map.latest).driving?.sensors.recorded]);
      try {
        if (!map.latest.isClosed) await action(map.latest);
        return true;
      } catch (error) {
        this.hasFailed = true;
        if (!map.latest.isClosed)
          ui.notify({ message: `${failure}: ${messageOf(error)}.`, isError: true, subjects: [EDIT] });
        return false;
      } finally {
        this.waiting = this.waiting.slice(1);
      }
    };
    const done = run();
    map.lineage.queuedEdits = done;
    this.waiting = [...this.waiting, { map, key, done }];
    return done;
  }
}
