// What mouse and touch do to the map on screen.

import type { Desk } from "./desk.js";
import type { GestureTarget, Point } from "./gestures.js";
import type { OpenMap } from "./open-map.js";

const SHEET_SHARE = 0.9;

/** On a phone the inspector opens as a sheet across the map, which could hide what is selected. */
export async function uncoverSelection(desk: Desk, map: OpenMap): Promise<void> {
  await desk.updated();
  const [sheet, canvas] = [desk.find(".inspector.covering"), desk.find("canvas")];
  const position = map === desk.shelf.current && !map.isFollowing ? map.selection.selected?.position : undefined;
  if (!position || !sheet || !canvas || sheet.clientWidth < SHEET_SHARE * canvas.clientWidth) return;
  desk.run(({ view }) => {
    view.reveal(...position);
  });
}

async function pin(desk: Desk, at: Point): Promise<void> {
  const map = desk.shelf.current;
  if (!map) return;
  await map.click(at);
  await uncoverSelection(desk, map);
}

/** Pointing changes the picture only if the lane under it changes, so it goes to the map directly. */
export function gestureTarget(desk: Desk): GestureTarget {
  const { run, shelf } = desk;
  return {
    takesWheel({ ctrlKey, metaKey }) {
      const isMeant = desk.host !== undefined || ctrlKey || metaKey || desk.find(".frame:focus-within") !== null;
      if (!isMeant && shelf.current) desk.flash("Hold Ctrl or click the map to zoom");
      return isMeant;
    },
    grab() {
      const hovered = shelf.current?.selection.hovered;
      if (hovered) shelf.current.view.focusOnHeight(hovered.position[2]);
    },
    pan(from, to) {
      run(({ view }) => {
        view.pan(from.x, from.y, to.x, to.y);
      });
    },
    zoom(at, factor) {
      run(({ view }) => {
        view.zoom(at.x, at.y, factor);
      });
    },
    orbit(turn, tilt) {
      run(({ view }) => {
        view.orbit(turn, tilt);
      });
    },
    hover: (at) => void shelf.current?.selection.hover(at),
    pin: (at) => void pin(desk, at),
  };
}
