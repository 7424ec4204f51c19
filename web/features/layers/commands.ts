import { keysOf } from "../../util/collections.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { COLOURINGS } from "../../viewer/settings.js";

/** Hiding the selected item deselects it, since its highlight would stay on screen. */
export function toggleHidden({ styling, selection }: OpenMap, id: string): void {
  styling.toggleHidden(id);
  if (styling.visibility.hidden.includes(id) && selection.selected?.id === id) void selection.select(null);
}

/** An isolated item may be off screen, so the camera goes to it. */
export function toggleIsolated({ styling, selection }: OpenMap, id: string): void {
  styling.toggleIsolated(id);
  if (styling.visibility.isolated.includes(id) && selection.selected?.id !== id) void selection.selectAndFit(id);
}

export function hideSelection(map: OpenMap): void {
  if (map.selection.selected) toggleHidden(map, map.selection.selected.id);
}

export function isolateSelection(map: OpenMap): void {
  if (map.selection.selected) toggleIsolated(map, map.selection.selected.id);
}

export function showAll({ styling }: OpenMap): void {
  styling.showAll();
}

export function nextColouring({ ui }: OpenMap): void {
  const all = keysOf(COLOURINGS);
  ui.change({ colourBy: all[all.indexOf(ui.settings.colourBy) + 1] ?? "none", colourRange: null });
}
