import { html, nothing } from "lit/html.js";
import { degrees, fixed, metres } from "../../ui/format.js";
import { row, table } from "../../ui/table.js";
import { commandButton } from "../../viewer/controls.js";
import { line, mark } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { type RulerEnd, rulerOf, toggleRuler } from "./ruler.js";

const planDistance = ([{ position: a }, { position: b }]: [RulerEnd, RulerEnd]) => Math.hypot(b[0] - a[0], b[1] - a[1]);

function measurements(stretch: [RulerEnd, RulerEnd]) {
  const [{ position: from }, { position: to }] = stretch;
  const [run, rise] = [planDistance(stretch), to[2] - from[2]];
  const heights = stretch.every(({ hasHeight }) => hasHeight)
    ? [
        row("Height difference", metres(rise)),
        row("Distance in space", metres(Math.hypot(run, rise))),
        row("Slope", `${fixed(run > 0 ? (100 * rise) / run : 0, 2)} %`),
      ]
    : [row("Height difference", "only between lanes")];
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return table([row("Distance in plan", metres(run)), ...heights, row("Heading", degrees(heading))]);
}

export function rulerPanel(map: OpenMap) {
  const ruler = rulerOf(map);
  const { stretch, ends } = ruler;
  const prompts = ["Click where to measure from.", "Click where to measure to.", "Click to measure again."];
  return html`<section class="panel card ruler" aria-label="Ruler">
    <header>
      <p role="status">${prompts[ends.length]}</p>
      ${commandButton(map, toggleRuler, "close", "Close the ruler")}
    </header>
    ${stretch ? measurements(stretch) : nothing}
  </section>`;
}

export function rulerMarks(map: OpenMap) {
  const [{ view }, ruler] = [map, rulerOf(map)];
  const { ends, stretch } = ruler;
  const dots = ends.map(({ position }) => mark(view, "dot of-ruler", position));
  if (!stretch) return dots;
  const [{ position: from }, { position: to }] = stretch;
  const middle = from.map((value, axis) => (value + (to[axis] ?? value)) / 2);
  return [line(view, "of-ruler", [from, to]), dots, mark(view, "length", middle, metres(planDistance(stretch)))];
}
