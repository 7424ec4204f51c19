// Draws many dots and lines over the map, where an element for each would be slow.

import type { View } from "../generated/view-webgpu.js";

/** A line to a point just in front of the eye would take long to dash. */
const MAX_PIXEL = 2e4;

export interface MarkSet {
  colour: string;
  /** A line with one point is a dot. */
  lines: number[][][];
}

export class CanvasMarks {
  readonly canvas = Object.assign(document.createElement("canvas"), { className: "canvas-marks" });

  #sets: (MarkSet & { points: Float64Array })[] = [];

  set(sets: MarkSet[]): void {
    this.#sets = sets.map((set) => ({ ...set, points: Float64Array.from(set.lines.flat(2)) }));
  }

  draw(view: View): void {
    const { canvas } = this;
    const context = canvas.isConnected && canvas.getContext("2d");
    if (!context) return;
    // Setting the size also clears the canvas.
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    for (const { colour, lines, points } of this.#sets) {
      const [pixels, dots, dashes] = [view.pixels(points), new Path2D(), new Path2D()];
      let at = 0;
      for (const { length } of lines) {
        let isDown = false;
        for (const end = at + 2 * length; at < end; at += 2) {
          const [x, y] = [pixels[at] ?? NaN, pixels[at + 1] ?? NaN];
          const isNear = Math.hypot(x, y) < MAX_PIXEL;
          if (isNear && length === 1) dots.roundRect(x - 4.5, y - 4.5, 9, 9, 4.5);
          else if (isNear) dashes[isDown ? "lineTo" : "moveTo"](x, y);
          isDown = isNear;
        }
      }
      [context.fillStyle, context.strokeStyle, context.lineWidth] = [colour, "#1c232b", 1];
      context.setLineDash([]);
      context.fill(dots);
      context.stroke(dots);
      [context.strokeStyle, context.lineWidth] = [colour, 2];
      context.setLineDash([6, 4]);
      context.stroke(dashes);
    }
  }
}
