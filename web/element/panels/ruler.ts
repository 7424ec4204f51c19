import { html, nothing } from "lit";
import { commands } from "../commands.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import type { RulerEnd } from "../ruler.js";
import { commandButton } from "./controls.js";
import { degrees, fixed, metres } from "./format.js";
import { row, table } from "./table.js";

export const planDistance = ([{ position: a }, { position: b }]: [RulerEnd, RulerEnd]) =>
  Math.hypot(b[0] - a[0], b[1] - a[1]);

function measurements(stretch: [RulerEnd, RulerEnd]) {
  const [{ position: from }, { position: to }] = stretch;
  const [run, rise] = [planDistance(stretch), to[2] - from[2]];
  const heights = stretch.every(({ isOnLane }) => isOnLane)
    ? [
        row("Height difference", metres(rise)),
        row("Distance in space", metres(Math.hypot(run, rise))),
        row("Slope", `${fixed(run > 0 ? (100 * rise) / run : 0, 2)} %`),
      ]
    : [row("Height difference", "only between lanes")];
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return table([row("Distance in plan", metres(run)), ...heights, row("Heading", degrees(heading))]);
}

export function rulerPanel({ ruler }: OpenMap, { run }: Desk) {
  if (!ruler.isOn) return nothing;
  const { stretch, ends } = ruler;
  const prompts = ["Click where to measure from.", "Click where to measure to.", "Click to measure again."];
  return html`<section class="panel card ruler" aria-label="Ruler">
    <header>
      <p role="status">${prompts[ends.length]}</p>
      ${commandButton(run, commands.ruler, "close", "Put the ruler away")}
    </header>
    ${stretch ? measurements(stretch) : nothing}
  </section>`;
}
