import type { Point } from "../../viewer/gestures.js";

export type Box = Pick<DOMRect, "left" | "top" | "right" | "bottom">;

/** The search tries this many places along each side. */
const STEPS = 48;

/** Gives the distance to the nearest box, which is 0 inside one. */
export function clearance({ x, y }: Point, boxes: Box[]): number {
  const to = ({ left, top, right, bottom }: Box) =>
    Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
  return Math.min(...boxes.map(to));
}

/** Finds the point of an area that is furthest from its edges and from all boxes. Gives nothing if they cover it all. */
export function clearestPoint(area: Box, boxes: Box[]): Point | undefined {
  const along = (from: number, to: number) =>
    Array.from({ length: STEPS }, (_, step) => from + ((to - from) * step) / STEPS);
  let best: { point?: Point; room: number } = { room: 0 };
  for (const x of along(area.left, area.right))
    for (const y of along(area.top, area.bottom)) {
      const room = Math.min(clearance({ x, y }, boxes), x - area.left, area.right - x, y - area.top, area.bottom - y);
      if (room > best.room) best = { point: { x, y }, room };
    }
  return best.point;
}
