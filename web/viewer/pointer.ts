// Says what mouse and touch do to the map on screen.

import type { GestureTarget } from "./gestures.js";
import type { Viewer } from "./viewer.js";

export function gestureTarget({ ui, maps }: Viewer): GestureTarget {
  return {
    takesWheel({ ctrlKey, metaKey }) {
      const isMeant = ui.isApp || ctrlKey || metaKey || ui.find(".frame:focus-within") !== null;
      if (!isMeant && maps.current) ui.showToast("Hold Ctrl or click the map to zoom");
      return isMeant;
    },
    grab() {
      const hovered = maps.shown?.selection.hovered;
      if (hovered) maps.shown.view.focusOnHeight(hovered.position[2]);
    },
    pan: (from, to) => (maps.preview ?? maps.current)?.view.pan(from.x, from.y, to.x, to.y),
    zoom: (at, factor) => (maps.preview ?? maps.current)?.view.zoom(at.x, at.y, factor),
    orbit: (turn, tilt) => (maps.preview ?? maps.current)?.view.orbit(turn, tilt),
    hover: (at) => void maps.shown?.selection.hover(at),
    click: (at) => void maps.shown?.click(at),
  };
}
