// Draws the labels, notes and dimension lines of marks over the map.

import { html, nothing, render } from "lit/html.js";
import { cssText } from "../../ui/format.js";
import type { Point } from "../../viewer/gestures.js";
import { lineBetween, pixelOf, px } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { FoundMark } from "./marks.js";

const TICK_PIXELS = 6;

const clamp = (value: number, start: number, length: number) => Math.min(Math.max(value, start), start + length);

function dimensionLine(from: Point, to: Point, colour: string) {
  const scale = TICK_PIXELS / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  const [across, down] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
  const tick = ({ x, y }: Point) =>
    lineBetween("", { x: x - across, y: y - down }, { x: x + across, y: y + down }, colour);
  return [lineBetween("", from, to, colour), tick(from), tick(to)];
}

export class Callouts {
  readonly layer = Object.assign(document.createElement("div"), { className: "marks callouts" });

  #marks: FoundMark[] = [];

  constructor(private readonly map: OpenMap) {}

  set(marks: FoundMark[]): void {
    this.#marks = marks.filter(({ text }) => text);
    this.#render([]);
    this.draw();
  }

  /** The boxes must be in the page, since their places depend on their sizes. */
  draw(): void {
    const { layer, map } = this;
    if (this.#marks.length === 0 || !layer.isConnected || map.isClosed) return;
    const { x, y } = layer.getBoundingClientRect();
    const obstacles = [...map.ui.root.querySelectorAll(".chrome .panel:not(dialog, .hovered), .scale")].flatMap(
      (panel) => {
        const { left, top, right, bottom } = panel.getBoundingClientRect();
        return right > left ? [left - x, top - y, right - x, bottom - y] : [];
      },
    );
    for (const end of this.#marks.flatMap(({ ends = [] }) => ends)) {
      const at = pixelOf(map.view, end);
      if (at) obstacles.push(at.x - TICK_PIXELS, at.y - TICK_PIXELS, at.x + TICK_PIXELS, at.y + TICK_PIXELS);
    }
    const plates = [...layer.querySelectorAll<HTMLElement>(".callout")];
    const sizes = plates.map(({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]);
    const wanted = this.#marks.flatMap(({ anchor }, index) => [
      ...map.view.pixels(Float64Array.from(anchor)),
      ...(sizes[index] ?? []),
    ]);
    const corners = map.view.placeCallouts(Float64Array.from(obstacles), Float64Array.from(wanted));
    this.#render(sizes.map((size, index) => new DOMRect(corners[2 * index], corners[2 * index + 1], ...size)));
  }

  #pointer({ anchor, ends, colour }: FoundMark, box: DOMRect | undefined) {
    const [at, from, to] = [anchor, ...(ends ?? [])].map((point) => pixelOf(this.map.view, point));
    const dimension = from && to ? dimensionLine(from, to, colour) : nothing;
    if (!at || !box) return dimension;
    const leader = lineBetween("", at, { x: clamp(at.x, box.x, box.width), y: clamp(at.y, box.y, box.height) }, colour);
    const dot = html`<span
      class="dot"
      .style=${cssText({ left: px(at.x), top: px(at.y), background: colour })}
    ></span>`;
    return [leader, ends ? dimension : dot];
  }

  /** A box whose anchor is out of view has no place, and is kept for its size. */
  #render(boxes: DOMRect[]): void {
    const placed = boxes.map((box) => (Number.isNaN(box.x) ? undefined : box));
    const plate = ({ text, colour }: FoundMark, index: number) => {
      const box = placed[index];
      const style = {
        left: px(box?.x ?? -1e4),
        top: px(box?.y ?? 0),
        visibility: box ? undefined : "hidden",
        "border-color": colour,
      };
      return html`<p class="callout" role="note" .style=${cssText(style)}>${text}</p>`;
    };
    render([this.#marks.map((mark, index) => this.#pointer(mark, placed[index])), this.#marks.map(plate)], this.layer);
  }
}
