// Lists what the features let the user do.

import { byOrder } from "../util/collections.js";
import { type Action, features } from "./feature.js";
import type { OpenMap } from "./open-map.js";
import type { Viewer } from "./viewer.js";

export const actions = () => features.flatMap((feature) => feature.actions ?? []).sort(byOrder);

export const offeredActions = (map: OpenMap, viewer: Viewer) =>
  actions().filter(({ isOffered }) => isOffered?.(map, viewer) ?? true);

/** The map takes the focus first, since what offered the action is about to close. */
export function perform({ run }: Action, map: OpenMap, viewer: Viewer): void {
  viewer.canvas.focus({ preventScroll: true });
  run(map, viewer);
}
