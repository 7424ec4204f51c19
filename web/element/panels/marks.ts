// What is written and drawn at places on the map: labels, the ruler, and the cursor of the plots.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Label } from "../../generated/Label.js";
import type { View } from "../../generated/view-webgpu.js";
import type { OpenMap } from "../open-map.js";
import { cssText, metres } from "./format.js";
import { planDistance } from "./ruler.js";

/** A line to a point just in front of the eye would be a box of millions of pixels. */
const FARTHEST_PIXEL = 1e5;

const px = (value: number) => `${value.toFixed(1)}px`;

export function pixelOf(view: View, position: number[]) {
  const [x = NaN, y = NaN] = view.pixels(Float64Array.from(position));
  return Math.hypot(x, y) < FARTHEST_PIXEL ? { x, y } : undefined;
}

export function mark(view: View, kind: string, position: number[] | null | undefined, text = "", size?: Label["size"]) {
  const at = position && pixelOf(view, position);
  if (!at) return nothing;
  const style = { left: px(at.x), top: px(at.y), width: size && px(size[0]), height: size && px(size[1]) };
  return html`<span class=${kind} .style=${cssText(style)}>${text}</span>`;
}

export function line(view: View, kind: string, ends: number[][]) {
  const [from, to] = ends.map((end) => pixelOf(view, end));
  if (!from || !to) return nothing;
  const [across, down] = [to.x - from.x, to.y - from.y];
  const style = {
    left: px(from.x + across / 2),
    top: px(from.y + down / 2),
    width: px(Math.hypot(across, down)),
    rotate: `${((Math.atan2(down, across) * 180) / Math.PI).toFixed(3)}deg`,
  };
  return html`<span class="line ${kind}" .style=${cssText(style)}></span>`;
}

function rulerMarks({ view, ruler: { ends, stretch } }: OpenMap) {
  const dots = ends.map(({ position }) => mark(view, "dot of-ruler", position));
  if (!stretch) return dots;
  const [{ position: from }, { position: to }] = stretch;
  const middle = from.map((value, axis) => (value + (to[axis] ?? value)) / 2);
  return [line(view, "of-ruler", [from, to]), dots, mark(view, "length", middle, metres(planDistance(stretch)))];
}

export function marks(map: OpenMap) {
  const { view, labels, plots, beacon, selection } = map;
  const { cut } = plots;
  const label = ({ kind, position, text, size }: Label) => mark(view, `label of-${kind}`, position, text, size);
  const pinned = selection.selected?.lane ? selection.selected.position : beacon;
  return html`<div class="marks" aria-hidden="true">
    ${cut ? line(view, "of-plots", cut.ends) : nothing}
    ${guard([labels.placed, ...view.camera, view.metresPerPixel], () => labels.placed.map(label))}
    ${mark(view, "dot of-selection", pinned)} ${cut ? mark(view, "dot of-plots", cut.reading.position) : nothing}
    ${rulerMarks(map)}
  </div>`;
}
