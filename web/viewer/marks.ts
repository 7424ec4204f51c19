// Places HTML marks, such as labels and lines, at positions on the map.

import { html, nothing } from "lit/html.js";
import type { Label } from "../engine/protocol.js";
import type { View } from "../generated/view-webgpu.js";
import { cssText } from "../ui/format.js";
import type { Point } from "./gestures.js";

/** A line to a point just in front of the eye would be a box of millions of pixels. */
const MAX_PIXEL = 1e5;

export const px = (value: number) => `${value.toFixed(1)}px`;

export function pixelOf(view: View, position: number[]) {
  const [x = NaN, y = NaN] = view.pixels(Float64Array.from(position));
  return Math.hypot(x, y) < MAX_PIXEL ? { x, y } : undefined;
}

export function mark(view: View, kind: string, position: number[] | null | undefined, text = "", size?: Label["size"]) {
  const at = position && pixelOf(view, position);
  if (!at) return nothing;
  const style = { left: px(at.x), top: px(at.y), width: size && px(size[0]), height: size && px(size[1]) };
  return html`<span class=${kind} .style=${cssText(style)}>${text}</span>`;
}

export function line(view: View, kind: string, ends: number[][]) {
  const [from, to] = ends.map((end) => pixelOf(view, end));
  return from && to ? lineBetween(kind, from, to) : nothing;
}

export function lineBetween(kind: string, from: Point, to: Point, background?: string) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const style = {
    left: px(from.x + across / 2),
    top: px(from.y + down / 2),
    width: px(Math.hypot(across, down)),
    rotate: `${((Math.atan2(down, across) * 180) / Math.PI).toFixed(3)}deg`,
    background,
  };
  return html`<span class="line ${kind}" .style=${cssText(style)}></span>`;
}
