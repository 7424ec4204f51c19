import type { Point } from "../../viewer/gestures.js";

export type Box = Pick<DOMRect, "left" | "top" | "right" | "bottom">;

/** The search tries this many places along each side. */
const STEPS = 48;
/** A place with this many pixels around it is clear enough. */
const ROOM = 60;
/** A pixel of room is worth a move of this many. */
const MOVE_PER_ROOM = 20;

/** Gives the distance to the nearest box, which is 0 inside one. */
export function clearance({ x, y }: Point, boxes: Box[]): number {
  const to = ({ left, top, right, bottom }: Box) =>
    Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
  return Math.min(...boxes.map(to));
}

/** Finds a point near another that is clear of an area's edges and of all boxes. Gives nothing if they cover it all. */
export function clearPointNear(start: Point, area: Box, boxes: Box[]): Point | undefined {
  const along = (from: number, to: number) =>
    Array.from({ length: STEPS }, (_, step) => from + ((to - from) * step) / STEPS);
  let best: { point?: Point; score: number } = { score: -Infinity };
  for (const x of along(area.left, area.right))
    for (const y of along(area.top, area.bottom)) {
      const room = Math.min(clearance({ x, y }, boxes), x - area.left, area.right - x, y - area.top, area.bottom - y);
      const score = Math.min(room, ROOM) * MOVE_PER_ROOM - Math.hypot(x - start.x, y - start.y);
      if (room > 0 && score > best.score) best = { point: { x, y }, score };
    }
  return best.point;
}
