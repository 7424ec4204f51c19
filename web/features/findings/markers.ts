// Draws markers for findings over the map.

import type { Severity } from "../../engine/protocol.js";
import type { Point } from "../../viewer/gestures.js";
import type { Entry, Findings } from "./findings.js";

const RADIUS = 10;
/** A marker's head is centred this many pixels above its tip. */
const HEIGHT = 17;
/** Findings that are this close on the screen share a marker. */
const SPACING = 26;
/** The badges in styles.css have the same colours. */
const COLOURS: Record<Severity, [string, string]> = {
  error: ["#d92d20", "#fff"],
  warning: ["#f5a623", "#1c232b"],
  note: ["#3f6f9f", "#fff"],
};
export const GLYPHS: Record<Severity, string> = { error: "×", warning: "!", note: "i" };

export interface Marker extends Point {
  /** This is the most important of the findings that share the marker. */
  entry: Entry;
  count: number;
}

/** `pixels` has two numbers for each entry. */
export function layOut(entries: Entry[], pixels: Float64Array, size: Point): Marker[] {
  const cells = new Map<number, Marker[]>();
  const key = (x: number, y: number) => Math.floor(x / SPACING) * 4096 + Math.floor(y / SPACING);
  const near = (x: number, y: number) => {
    for (const across of [0, -SPACING, SPACING]) {
      for (const down of [0, -SPACING, SPACING]) {
        const found = cells
          .get(key(x + across, y + down))
          ?.find((each) => Math.hypot(each.x - x, each.y - y) < SPACING);
        if (found) return found;
      }
    }
    return undefined;
  };
  const markers: Marker[] = [];
  entries.forEach((entry, index) => {
    const [x, y] = [pixels[2 * index] ?? NaN, pixels[2 * index + 1] ?? NaN];
    if (!(x > -SPACING && y > 0 && x < size.x + SPACING && y < size.y + SPACING)) return;
    const shared = near(x, y);
    if (shared) {
      shared.count++;
      return;
    }
    const marker = { x, y, entry, count: 1 };
    markers.push(marker);
    cells.set(key(x, y), [...(cells.get(key(x, y)) ?? []), marker]);
  });
  return markers;
}

export function markerAt(markers: Marker[], { x, y }: Point): Marker | undefined {
  return markers.find((marker) => Math.hypot(marker.x - x, marker.y - HEIGHT - y) <= RADIUS + 3);
}

export function drawMarkers(layer: HTMLElement, markers: Marker[], { choices }: Findings): void {
  // Even an empty canvas would have to be blended into every frame.
  if (markers.length === 0) {
    layer.replaceChildren();
    return;
  }
  const canvas = layer.querySelector("canvas") ?? layer.appendChild(document.createElement("canvas"));
  const context = canvas.getContext("2d");
  if (!context) return;
  // Setting the size also clears the canvas.
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  [context.textAlign, context.textBaseline, context.strokeStyle, context.lineWidth] = ["center", "middle", "#fff", 1.5];
  const shoulder = Math.acos(RADIUS / HEIGHT);
  for (const { x, y, entry, count } of [...markers].reverse()) {
    const [finding] = entry;
    const [fill, ink] = COLOURS[finding.severity];
    const scale = devicePixelRatio * (finding === choices.current ? 1.35 : 1);
    context.setTransform(scale, 0, 0, scale, x * devicePixelRatio, y * devicePixelRatio);
    context.beginPath();
    context.arc(0, -HEIGHT, RADIUS, Math.PI / 2 + shoulder, Math.PI / 2 - shoulder);
    context.lineTo(0, 0);
    context.closePath();
    context.fillStyle = fill;
    context.fill();
    context.stroke();
    context.fillStyle = ink;
    context.font = `700 ${count > 99 ? "8" : count > 1 ? "11" : "13"}px system-ui, sans-serif`;
    context.fillText(count > 99 ? "99+" : count > 1 ? String(count) : GLYPHS[finding.severity], 0, 0.5 - HEIGHT);
  }
}
