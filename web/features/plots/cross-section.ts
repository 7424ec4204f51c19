import { html, nothing, svg } from "lit/html.js";
import type { CrossSection, CutLane } from "../../engine/protocol.js";
import { fixed, roundDown } from "../../ui/format.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 132, 10];
/** The surface lies between the first two heights, and the lanes reach down to the third. */
const [TOP, BOTTOM, FOOT] = [30, 70, 98];
const MAX_STRETCH = 5;
const CHARACTER_WIDTH = 5.6;
const ARROWS = { away: "↑", toward: "↓", both: "↕" };

/** The drawing looks along the axis. Heights are stretched as far as there is room, since roads are nearly flat. */
export function crossSection({ lanes }: CrossSection) {
  const points = lanes.flatMap(({ surface }) => surface);
  const [[left, right], [low, high]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis] ?? 0);
    return [Math.min(...values), Math.max(...values)];
  }) as [[number, number], [number, number]];
  if (!(right - left > 0.001)) return html`<p class="status quiet">No lane has any width here.</p>`;
  const scale = (WIDTH - 2 * MARGIN) / (right - left);
  const stretch = roundDown(Math.min((BOTTOM - TOP) / scale / (high - low), MAX_STRETCH));
  const x = (offset: number) => MARGIN + (offset - left) * scale;
  const y = (height: number) => BOTTOM - (height - low) * scale * stretch;
  const drawn = ({ id, label, typeName, width, traffic, isOnPath, surface }: CutLane) => {
    const [from, to] = [x(surface[0]?.[0] ?? 0), x(surface.at(-1)?.[0] ?? 0)];
    const top = surface.map(([offset, height]) => `${fixed(x(offset), 1)},${fixed(y(height), 1)}`).join(" ");
    const text = (kind: string, level: number, words: string) =>
      words.length * CHARACTER_WIDTH <= to - from + 2
        ? svg`<text class=${kind} x=${(from + to) / 2} y=${level}>${words}</text>`
        : nothing;
    return svg`<g class="${traffic ? "for-cars" : ""} ${isOnPath ? "own" : ""}">
      <title>${id} · ${typeName} · ${fixed(width, 3)} m</title>
      <polygon points="${top} ${to},${FOOT} ${from},${FOOT}" /><polyline points=${top} />
      ${traffic ? text("arrow", y(surface[surface.length >> 1]?.[1] ?? 0) - 7, ARROWS[traffic]) : nothing}
      ${text("id", FOOT - 9, label)} ${text("", FOOT + 13, fixed(width, 2))} ${text("", FOOT + 26, typeName)}
    </g>`;
  };
  const words = lanes.map(({ label, typeName, width }) => `${label} ${typeName} ${fixed(width, 2)} m`).join(", ");
  const relief = `${fixed(high - low, 2)} m high, drawn ×${String(Number(stretch.toPrecision(1)))}`;
  return html`<figcaption>
      Cross-section
      <span class="quiet">${fixed(right - left, 2)} m wide, ${high - low < 0.005 ? "level" : relief}</span>
    </figcaption>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="From left to right: ${words}">
      ${lanes.map(drawn)}
      <circle cx=${x(0)} cy=${y(0)} r="3" />
    </svg>`;
}
