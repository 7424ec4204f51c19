// Carries what the user was looking at over to a new copy of the map.

import type { OpenMap } from "./open-map.js";

/** The user can go on working with the old copy meanwhile, so this repeats until nothing has changed. */
async function restoreAll(from: OpenMap, to: OpenMap): Promise<void> {
  const restoreSelection = () => {
    const { name = null } = from.selection;
    return { key: name, restore: () => Promise.allSettled([to.selection.selectById(name)]) };
  };
  const steps = [restoreSelection, ...to.states.map((state) => () => state.restoreFrom?.(from))];
  const restored = new Map<unknown, string>();
  for (let hasChanged = true; hasChanged;) {
    await from.selection.settled;
    hasChanged = false;
    for (const step of steps) {
      const next = step();
      if (!next || restored.get(step) === JSON.stringify([next.key])) continue;
      restored.set(step, JSON.stringify([next.key]));
      hasChanged = true;
      await next.restore();
    }
  }
}

/** This runs before the new copy is shown, so that no panel closes for a moment and loses the focus. */
export async function carryOver(from: OpenMap, to: OpenMap): Promise<void> {
  from.isBeingReplaced = true;
  await restoreAll(from, to).finally(() => (from.isBeingReplaced = false));
  if (from.isClosed || to.connection.isGone) return;
  to.view.restoreCamera(from.view.camera);
  if (from.isFollowing) to.view.follow(from.view.followMode);
  to.styling.visibility = from.styling.visibility;
  for (const state of to.states) state.copyFrom?.(from);
  to.hasBeenShown = true;
}
