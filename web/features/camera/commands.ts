import type { ViewCommand } from "../../viewer/feature.js";
import type { Point } from "../../viewer/gestures.js";
import { centreOf } from "../../viewer/open-map.js";

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 60;
const ORBIT_RADIANS = 0.12;

const zoomBy =
  (factor: number): ViewCommand =>
  ({ view }) => {
    const { x, y } = centreOf(view);
    view.zoom(x, y, factor);
  };

export const zoomIn = zoomBy(ZOOM_STEP);
export const zoomOut = zoomBy(1 / ZOOM_STEP);
export const fit: ViewCommand = ({ view }) => {
  view.fit();
};
export const fitSelection: ViewCommand = ({ view }) => {
  view.fitSelection();
};
export const topView: ViewCommand = ({ view }) => {
  view.toggleTopView();
};
export const faceNorth: ViewCommand = ({ view }) => {
  view.faceNorth();
};

export const panBy =
  ({ x, y }: Point): ViewCommand =>
  ({ view }) => {
    const centre = centreOf(view);
    view.pan(centre.x + x * PAN_PIXELS, centre.y + y * PAN_PIXELS, centre.x, centre.y);
  };

export const orbitBy =
  ({ x, y }: Point): ViewCommand =>
  ({ view }) => {
    view.orbit(-x * ORBIT_RADIANS, -y * ORBIT_RADIANS);
  };
