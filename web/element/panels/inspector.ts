import { html, nothing, type TemplateResult } from "lit";
import type { Bearing } from "../../generated/Bearing.js";
import type { Inspection } from "../../generated/Inspection.js";
import type { LaneSpot } from "../../generated/LaneSpot.js";
import { commands } from "../commands.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, laneLink, type Run } from "./controls.js";
import { degrees, fixed, kilometresPerHour, metres, radius } from "./format.js";

const row = (label: string, value: string | TemplateResult[]) =>
  html`<tr>
    <th scope="row">${label}</th>
    <td>${value}</td>
  </tr>`;

function table(rows: (TemplateResult | typeof nothing)[], caption?: string) {
  if (rows.every((each) => each === nothing)) return nothing;
  return html`<table>
    ${
      caption
        ? html`<caption>
            ${caption}
          </caption>`
        : nothing
    }
    ${rows}
  </table>`;
}

const pair = (...cells: [string, string][]) =>
  html`<tr>
    ${cells.map(
      ([label, value]) =>
        html`<th scope="row">${label}</th>
          <td>${value}</td>`,
    )}
  </tr>`;

function identity(lane: LaneSpot, typeName: string) {
  const { road } = lane;
  const direction = lane.isTwoWay ? "both ways" : road ? `${lane.runsWithS ? "with" : "against"} s` : "one way";
  return html`<table>
    ${road ? row("Road", road.name ? `${road.id} · ${road.name}` : road.id) : row("Type", typeName)}
    ${row("Junction", lane.junction ?? "none")}
    ${road ? [row("Section", road.section), row("Lane", `${road.lane} · ${typeName}`)] : nothing}
    ${row("Traffic", lane.isDrivable || road ? direction : `${direction}, no cars`)}
    ${row("Speed limit", lane.speedLimit === null ? "none" : kilometresPerHour(lane.speedLimit))}
  </table>`;
}

function place(lane: LaneSpot, [x, y, z]: Inspection["position"]) {
  return html`<table class="pairs">
    ${pair(["s", metres(lane.s)], ["x", metres(x)])} ${pair(["t", metres(lane.t)], ["y", metres(y)])}
    ${pair(["Width", metres(lane.width)], ["z", metres(z)])}
    ${pair(["Slope", `${fixed(lane.slope * 100, 2)} %`], ["Banking", degrees(lane.banking)])}
  </table>`;
}

function bearings({ referenceLine, laneCentre }: LaneSpot) {
  const lines = referenceLine ? [referenceLine, laneCentre] : [laneCentre];
  const titles = referenceLine ? ["Reference line", "Lane centre"] : ["Lane centre, estimated from points"];
  const each = (label: string, text: (line: Bearing) => string) =>
    html`<tr>
      <th scope="row">${label}</th>
      ${lines.map((line) => html`<td>${text(line)}</td>`)}
    </tr>`;
  return html`<table>
    <tr>
      ${["Along s", ...titles].map((title) => html`<th scope="col">${title}</th>`)}
    </tr>
    ${each("Heading", (line) => degrees(line.heading))}
    ${each("Curvature", (line) => `${fixed(line.curvature, referenceLine ? 6 : 4)} /m`)}
    ${each("Radius", (line) => radius(line.curvature))}
  </table>`;
}

function facts({ lane, typeName, position, geographic }: Inspection) {
  const [lon, lat] = (geographic ?? []).map((angle) => fixed(angle, 7));
  const earth = lat && lon ? row("Lat, lon", `${lat}, ${lon}`) : nothing;
  if (lane) return [identity(lane, typeName), place(lane, position), table([earth]), bearings(lane)];
  return table([
    row("Type", typeName || "none"),
    row("x y z", position.map((value) => fixed(value, 3)).join("  ")),
    earth,
  ]);
}

function links({ lane, links }: Inspection, run: Run) {
  const list = (label: string, ids: string[]) =>
    row(label, ids.length > 0 ? ids.map((id) => laneLink(run, id)) : "none");
  return table([
    ...(lane ? [list("Predecessors", lane.predecessors), list("Successors", lane.successors)] : []),
    lane && lane.overlapping.length > 0 ? list("Also here", lane.overlapping) : nothing,
    ...links.map(([label, ids]) => list(label, ids)),
  ]);
}

/** The pinned item, or else the one under the pointer. */
export function inspector({ selected, hovered, source }: OpenMap, run: Run) {
  const item = selected ?? hovered;
  if (!item) return nothing;
  const tools = [
    commandButton(run, commands.source, "source", "Show its source (S)", source.isOpen),
    commandButton(run, commands.fitSelection, "fit", "Zoom to it (Z)"),
    commandButton(run, commands.unpin, "close", "Unpin (Esc)"),
  ];
  return html`<section class="panel inspector ${selected ? "" : "passing"}" aria-label="Inspector">
    <header>
      <h2>${item.id}</h2>
      <span class="quiet">${item.file} line ${item.line}</span>
      ${selected ? tools : html`<span class="quiet">Click to pin</span>`}
    </header>
    ${facts(item)} ${links(item, run)}
    ${table(
      item.tags.map(([key, value]) => row(key, value)),
      "Tags",
    )}
  </section>`;
}
