// What buttons and keys can do to an open map.

import { SEATS } from "./car.js";
import type { Desk } from "./desk.js";
import type { Point } from "./gestures.js";
import type { OpenMap } from "./open-map.js";
import { COLOURINGS, keysOf, type Tab, toggled } from "./settings.js";
import { Sharing } from "./sharing.js";

export type Command = (map: OpenMap, desk: Desk) => unknown;

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 60;
const ORBIT_RADIANS = 0.12;

const zoomBy =
  (factor: number): Command =>
  ({ view }, { centre }) => {
    view.zoom(centre.x, centre.y, factor);
  };

export const panBy =
  ({ x, y }: Point): Command =>
  ({ view }, { centre }) => {
    view.pan(centre.x + x * PAN_PIXELS, centre.y + y * PAN_PIXELS, centre.x, centre.y);
  };

export const orbitBy =
  ({ x, y }: Point): Command =>
  ({ view }) => {
    view.orbit(-x * ORBIT_RADIANS, -y * ORBIT_RADIANS);
  };

export const toggleTab =
  (tab: Tab): Command =>
  (_, desk) => {
    const isShown = desk.settings.tab === tab && desk.find("[role=tabpanel]")?.offsetParent;
    desk.isUnfolded = true;
    desk.change({ tab: isShown ? "none" : tab });
  };

/** The highlight of what is selected would stay in its place. */
export const toggleHidden =
  (id: string): Command =>
  ({ styling, selection }) => {
    styling.toggleHidden(id);
    if (styling.visibility.hidden.includes(id) && selection.selected?.id === id) void selection.pin(null);
  };

/** What is left may be out of sight, so it is brought into view. */
export const toggleIsolated =
  (id: string): Command =>
  ({ styling, selection }) => {
    styling.toggleIsolated(id);
    if (styling.visibility.isolated.includes(id) && selection.selected?.id !== id) void selection.visit(id);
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
  follow: ({ view, isFollowing, car }) => {
    view.follow(isFollowing || car.driving?.hasCar === false ? undefined : 0);
  },
  nextSeat: ({ view, car }) => {
    if (car.driving?.hasCar) view.follow(((view.seat ?? -1) + 1) % keysOf(SEATS).length);
  },
  pause: ({ car }) => (car.isPaused = !car.isPaused),
  step: ({ car }) => car.driving?.stepByHand(),
  restart: ({ car }) => car.driving?.restart(),
  driveByHand: ({ car }, desk) => {
    car.driving?.toggleByHand();
    return desk.focus();
  },
  arrows: (_, desk) => {
    desk.change({ layers: toggled(desk.settings.layers, "links") });
  },
  nextColouring: (_, desk) => {
    const all = keysOf(COLOURINGS);
    desk.change({ colourBy: all[all.indexOf(desk.settings.colourBy) + 1] ?? "none", colourRange: null });
  },
  hide: (map, desk) => map.selection.selected && toggleHidden(map.selection.selected.id)(map, desk),
  isolate: (map, desk) => map.selection.selected && toggleIsolated(map.selection.selected.id)(map, desk),
  showAll: ({ styling }) => {
    styling.showAll();
  },
  labels: (_, desk) => {
    desk.change({ showsLabels: !desk.settings.showsLabels });
  },
  plots: (_, desk) => {
    desk.change({ showsPlots: !desk.settings.showsPlots });
  },
  source: ({ source }) => source.setOpen(!source.isOpen),
  route: ({ routing, ruler }) => {
    ruler.setOn(false);
    if (routing.isPicking) routing.clear();
    else routing.startPicking();
  },
  clearRoute: ({ routing }) => {
    routing.clear();
  },
  fitRoute: ({ view }) => {
    view.fitRoute();
  },
  ruler: ({ ruler, routing }) => {
    if (routing.isPicking) routing.clear();
    ruler.setOn(!ruler.isOn);
  },
  picture: (map, desk) => desk.savePicture(map),
  share: (map, desk) => (desk.sharing = new Sharing(map, desk)),
  search: (_, desk) => desk.focus(".search input"),
  help: (_, desk) => (desk.showsHelp = !desk.showsHelp),
  nextMap: (_, { shelf }) => {
    shelf.turn(1);
  },
  previousMap: (_, { shelf }) => {
    shelf.turn(-1);
  },
  pinCentre: (map, { centre }) => map.click(centre),
  unpin: ({ selection }) => selection.pin(null),
  back: (map) => {
    map.beacon = null;
    if (map.ruler.isOn) map.ruler.setOn(false);
    else void map.selection.pin(null);
  },
} satisfies Record<string, Command>;
