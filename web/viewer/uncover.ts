import type { OpenMap } from "./open-map.js";

/** A panel that takes this fraction of the canvas's width leaves too little to expect the selection beside it. */
const WIDE_FRACTION = 0.35;

/** In a small viewer the selection's details take much of the map, so the camera moves the selection clear of them. */
export async function uncoverSelection(map: OpenMap): Promise<void> {
  await map.ui.updated();
  const [panel, canvas] = [map.ui.find(".details.covering"), map.ui.find("canvas")];
  const position = map.isShown && !map.isClosed && !map.isFollowing ? map.selection.selected?.position : undefined;
  if (position && panel && canvas && panel.clientWidth >= WIDE_FRACTION * canvas.clientWidth)
    map.view.reveal(...position);
}
