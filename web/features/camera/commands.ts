import type { Point } from "../../viewer/gestures.js";
import type { OpenMap } from "../../viewer/open-map.js";

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 60;
const ORBIT_RADIANS = 0.12;

export const zoomIn = ({ view, centre }: OpenMap) => {
  view.zoom(centre.x, centre.y, ZOOM_STEP);
};
export const zoomOut = ({ view, centre }: OpenMap) => {
  view.zoom(centre.x, centre.y, 1 / ZOOM_STEP);
};
export const fit = ({ view }: OpenMap) => {
  view.fit();
};
export const fitSelection = ({ view }: OpenMap) => {
  view.fitSelection();
};
export const topView = ({ view }: OpenMap) => {
  view.toggleTopView();
};
export const faceNorth = ({ view }: OpenMap) => {
  view.faceNorth();
};

export function panBy({ x, y }: Point, { view, centre }: OpenMap): void {
  view.pan(centre.x + x * PAN_PIXELS, centre.y + y * PAN_PIXELS, centre.x, centre.y);
}

export function orbitBy({ x, y }: Point, { view }: OpenMap): void {
  view.orbit(-x * ORBIT_RADIANS, -y * ORBIT_RADIANS);
}
