import type { OpenMap } from "./open-map.js";

/** A panel that is this fraction of the canvas's width, or wider, is a sheet. */
const SHEET_FRACTION = 0.9;

/** On a phone the selection's details open as a sheet across the map, so the camera moves the selection clear of it. */
export async function uncoverSelection(map: OpenMap): Promise<void> {
  await map.ui.updated();
  const [sheet, canvas] = [map.ui.find(".details.covering"), map.ui.find("canvas")];
  const position = map.isShown && !map.isClosed && !map.isFollowing ? map.selection.selected?.position : undefined;
  if (position && sheet && canvas && sheet.clientWidth >= SHEET_FRACTION * canvas.clientWidth)
    map.view.reveal(...position);
}
