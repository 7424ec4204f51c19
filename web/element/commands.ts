// What buttons and keys can do to an open map.

import type { GestureTarget, Point } from "./gestures.js";
import type { OpenMap } from "./open-map.js";

export type Command = (map: OpenMap, centre: Point) => unknown;

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 60;
const ORBIT_RADIANS = 0.12;

const zoomBy =
  (factor: number): Command =>
  ({ view }, { x, y }) => {
    view.zoom(x, y, factor);
  };

export const commands = {
  zoomIn: zoomBy(ZOOM_STEP),
  zoomOut: zoomBy(1 / ZOOM_STEP),
  fit: ({ view }) => {
    view.fit();
  },
  fitSelection: ({ view }) => {
    view.fitSelection();
  },
  topView: ({ view }) => {
    view.toggleTopView();
  },
  faceNorth: ({ view }) => {
    view.faceNorth();
  },
  follow: ({ view, playback }) => {
    view.chase(playback.hasCar && !view.isChasing);
  },
  pause: ({ playback }) => (playback.isPaused = !playback.isPaused),
  arrows: (map) => map.toggleArrows(),
  source: ({ source }) => source.setOpen(!source.isOpen),
  route: ({ routing }) => {
    if (routing.isPicking) routing.clear();
    else routing.startPicking();
  },
  clearRoute: ({ routing }) => {
    routing.clear();
  },
  fitRoute: ({ view }) => {
    view.fitRoute();
  },
  pinCentre: (map, centre) => map.pin(centre),
  unpin: (map) => map.pin(null),
} satisfies Record<string, Command>;

const KEYS: Partial<Record<string, Command>> = {
  "+": commands.zoomIn,
  "=": commands.zoomIn,
  "-": commands.zoomOut,
  f: commands.fit,
  z: commands.fitSelection,
  t: commands.topView,
  n: commands.faceNorth,
  c: commands.follow,
  a: commands.arrows,
  r: commands.route,
  s: commands.source,
  " ": commands.pause,
  enter: commands.pinCentre,
  escape: commands.unpin,
};

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Keys that a focused button or list needs are left to it. */
export function commandForKey(event: KeyboardEvent, isOnMap: boolean): Command | undefined {
  const isTyping = event.target instanceof Element && event.target.matches("[type=search], [role=textbox]");
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return undefined;
  const arrow = ARROWS[event.key];
  if (!isOnMap && (arrow || event.key === " " || event.key === "Enter")) return undefined;
  if (!arrow) return KEYS[event.key.toLowerCase()];
  return ({ view }, { x, y }) => {
    if (event.shiftKey) view.orbit(-arrow.x * ORBIT_RADIANS, -arrow.y * ORBIT_RADIANS);
    else view.pan(x + arrow.x * PAN_PIXELS, y + arrow.y * PAN_PIXELS, x, y);
  };
}

/** Pointing changes the picture only if the lane under it changes, so it goes to the map directly. */
export function gestureTarget(run: (command: Command) => void, current: () => OpenMap | undefined): GestureTarget {
  return {
    grab() {
      const map = current();
      if (map?.hovered) map.view.focusOnHeight(map.hovered.position[2]);
    },
    pan(from, to) {
      run(({ view }) => {
        view.pan(from.x, from.y, to.x, to.y);
      });
    },
    zoom(at, factor) {
      run((map) => zoomBy(factor)(map, at));
    },
    orbit(turn, tilt) {
      run(({ view }) => {
        view.orbit(turn, tilt);
      });
    },
    hover: (at) => void current()?.hover(at),
    pin: (at) => void current()?.pin(at),
  };
}
