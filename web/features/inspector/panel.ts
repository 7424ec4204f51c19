import { html, nothing } from "lit/html.js";
import type { Bearing, Inspection, LaneSpot, Spelling } from "../../engine/protocol.js";
import { degrees, fixed, fromCentre, metres, radius } from "../../ui/format.js";
import { row, table } from "../../ui/table.js";
import { commandButton, itemLink } from "../../viewer/controls.js";
import { type PlaceName, renderPlace } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";
import type { Viewer } from "../../viewer/viewer.js";
import { ruleRows } from "./rules.js";

/** The Elements tab lists the rest. */
const MAX_LINKS = 100;

const pair = (...cells: [string, string][]) =>
  html`<tr>
    ${cells.map(
      ([label, value]) =>
        html`<th scope="row">${label}</th>
          <td>${value}</td>`,
    )}
  </tr>`;

function identity(lane: LaneSpot, typeName: string, map: OpenMap) {
  const { road } = lane;
  return html`<table>
    ${road ? row("Road", [itemLink(map, `road:${road.id}`, road.name ? `${road.id} · ${road.name}` : road.id)]) : row("Type", typeName)}
    ${row("Junction", lane.junction === null ? "none" : [itemLink(map, `junction:${lane.junction}`, lane.junction)])}
    ${road ? [row("Section", road.section), row("Lane", `${road.lane} · ${typeName}`)] : nothing} ${ruleRows(lane, map)}
  </table>`;
}

function place(lane: LaneSpot, [x, y, z]: Inspection["position"]) {
  return html`<table class="pairs">
    ${pair(["Width", metres(lane.width)], ["x", metres(x)])} ${pair(["s", metres(lane.s)], ["y", metres(y)])}
    ${pair(["t", metres(lane.t)], ["z", metres(z)])}
    ${pair(["Slope", `${fixed(lane.slope * 100, 2)} %`], ["Banking", degrees(lane.banking)])}
    <tr>
      <th>Offset</th>
      <td colspan="3">${fromCentre(lane.fromCentre)}</td>
    </tr>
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

function facts({ lane, typeName, position, geographic }: Inspection, map: OpenMap) {
  const [lon, lat] = (geographic ?? []).map((angle) => fixed(angle, 7));
  const earth = lat && lon ? row("Lat, lon", `${lat}, ${lon}`) : nothing;
  if (lane) return [place(lane, position), identity(lane, typeName, map), bearings(lane), table([earth])];
  return table([
    row("Type", typeName || "none"),
    row("x, y, z", position.map((value) => fixed(value, 3)).join(", ")),
    earth,
  ]);
}

function links({ lane, links }: Inspection, map: OpenMap) {
  const list = (label: string, ids: string[]) => {
    const rest = ids.length > MAX_LINKS ? [html` <span class="quiet">and ${ids.length - MAX_LINKS} more</span>`] : [];
    return row(label, ids.length > 0 ? [...ids.slice(0, MAX_LINKS).map((id) => itemLink(map, id)), ...rest] : "none");
  };
  return table([
    ...(lane ? [list("Predecessors", lane.predecessors), list("Successors", lane.successors)] : []),
    lane && lane.overlapping.length > 0 ? list("Also here", lane.overlapping) : nothing,
    ...links.map(([label, ids]) => list(label, ids)),
  ]);
}

function copies(spellings: Spelling[], ui: UiState) {
  const button = ({ frame, text }: Spelling) =>
    html`<button class="chip" title=${text} @click=${() => ui.copy(text, text)}>${frame}</button>`;
  return html`<div class="copies" role="group" aria-label="Copy the position">
    <p class="caption">Copy the position</p>
    ${spellings.map(button)}
  </div>`;
}

export const deselect = ({ selection }: OpenMap) => selection.select(null);

function panel(map: OpenMap, viewer: Viewer, item: Inspection, isSelected: boolean) {
  const added = (place: PlaceName) => (isSelected ? renderPlace(place, map, viewer) : nothing);
  const tags = item.tags.map(([key, value]) => row(key, value));
  return html`<section class="panel inspector details ${isSelected ? "covering" : "hovered"}" aria-label="Inspector">
    <header>
      <h2>${item.id}</h2>
      <span class="quiet">${item.file} line ${item.line}</span>
      ${isSelected ? commandButton(map, deselect, "close", "Deselect (Esc)") : html`<span class="quiet">Click to select</span>`}
    </header>
    ${added("inspector-header")}
    ${isSelected ? html`<div class="actions item-actions">${added("inspector-actions")}</div>` : nothing}
    ${added("inspector-switches")}
    <div class="facts" tabindex=${isSelected ? 0 : nothing}>
      ${added("inspector-facts")} ${facts(item, map)} ${links(item, map)}
      ${isSelected ? copies(map.selection.spellings, map.ui) : nothing} ${table(tags, "Tags")}
    </div>
  </section>`;
}

/** Shows the selected item, or else the one under the pointer. */
export function inspector(map: OpenMap, viewer: Viewer) {
  const { tool, selection } = map;
  // The panel must not be in the way while the user is asked to click on the map.
  const selected = tool ? null : selection.selected;
  const item = selected ?? (tool?.click ? null : selection.hovered);
  return item ? panel(map, viewer, item, item === selected) : nothing;
}
