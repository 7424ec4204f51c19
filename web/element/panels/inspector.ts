import { html, nothing, type TemplateResult } from "lit";
import type { Bearing } from "../../generated/Bearing.js";
import type { Inspection } from "../../generated/Inspection.js";
import { commands } from "../commands.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, laneLink, type Run } from "./controls.js";
import { degrees, fixed, kilometresPerHour, metres, radius } from "./format.js";

const row = (label: string, value: string | TemplateResult[]) =>
  html`<tr>
    <th scope="row">${label}</th>
    <td>${value}</td>
  </tr>`;

function identity(lane: Inspection) {
  const direction = lane.isTwoWay ? "both ways" : lane.runsWithS ? "with s" : "against s";
  return html`<table>
    ${row("Road", lane.roadName ? `${lane.road} · ${lane.roadName}` : lane.road)}
    ${row("Junction", lane.junction ?? "none")} ${row("Section", lane.section)}
    ${row("Lane", `${lane.lane} · ${lane.laneType}`)} ${row("Traffic", direction)}
    ${row("Speed limit", lane.speedLimit === null ? "none" : kilometresPerHour(lane.speedLimit))}
  </table>`;
}

function place(lane: Inspection) {
  const [x, y, z] = lane.position;
  const pair = (...cells: [string, string][]) =>
    html`<tr>
      ${cells.map(
        ([label, value]) =>
          html`<th scope="row">${label}</th>
            <td>${value}</td>`,
      )}
    </tr>`;
  return html`<table class="pairs">
    ${pair(["s", metres(lane.s)], ["x", metres(x)])} ${pair(["t", metres(lane.t)], ["y", metres(y)])}
    ${pair(["Width", metres(lane.width)], ["z", metres(z)])}
    ${pair(["Slope", `${fixed(lane.slope * 100, 2)} %`], ["Banking", degrees(lane.banking)])}
  </table>`;
}

function bearings({ referenceLine, laneCentre }: Inspection) {
  const both = (label: string, text: (line: Bearing) => string) =>
    html`<tr>
      <th scope="row">${label}</th>
      <td>${text(referenceLine)}</td>
      <td>${text(laneCentre)}</td>
    </tr>`;
  return html`<table>
    <tr>
      <th scope="col">Along s</th>
      <th scope="col">Reference line</th>
      <th scope="col">Lane centre</th>
    </tr>
    ${both("Heading", (line) => degrees(line.heading))} ${both("Curvature", (line) => `${fixed(line.curvature, 6)} /m`)}
    ${both("Radius", (line) => radius(line.curvature))}
  </table>`;
}

function links(lane: Inspection, run: Run) {
  const list = (label: string, ids: string[]) =>
    row(label, ids.length > 0 ? ids.map((id) => laneLink(run, id)) : "none");
  return html`<table>
    ${list("Predecessors", lane.predecessors)} ${list("Successors", lane.successors)}
    ${lane.overlapping.length > 0 ? list("Also here", lane.overlapping) : nothing}
  </table>`;
}

/** The pinned lane, or else the one under the pointer. */
export function inspector({ selected, hovered }: OpenMap, run: Run) {
  const lane = selected ?? hovered;
  if (!lane) return nothing;
  const tools = [
    commandButton(run, commands.fitSelection, "fit", "Zoom to the lane (Z)"),
    commandButton(run, commands.unpin, "close", "Unpin (Esc)"),
  ];
  return html`<section class="panel inspector ${selected ? "" : "passing"}" aria-label="Inspector">
    <header>
      <h2>${lane.id}</h2>
      <span class="quiet">line ${lane.line}</span>
      ${selected ? tools : html`<span class="quiet">Click to pin</span>`}
    </header>
    ${identity(lane)} ${place(lane)} ${bearings(lane)} ${links(lane, run)}
  </section>`;
}
