import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Bearing } from "../../generated/Bearing.js";
import type { Inspection } from "../../generated/Inspection.js";
import type { LaneSpot } from "../../generated/LaneSpot.js";
import type { Spelling } from "../../generated/Spelling.js";
import { commands } from "../commands.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, icon, laneLink, type Run } from "./controls.js";
import { degrees, fixed, metres, radius } from "./format.js";
import { ruleRows } from "./rules.js";
import { row, table } from "./table.js";

/** The outline lists the rest. */
const MOST_LINKS = 100;

const pair = (...cells: [string, string][]) =>
  html`<tr>
    ${cells.map(
      ([label, value]) =>
        html`<th scope="row">${label}</th>
          <td>${value}</td>`,
    )}
  </tr>`;

function identity(lane: LaneSpot, typeName: string, run: Run) {
  const { road } = lane;
  return html`<table>
    ${road ? row("Road", [laneLink(run, `road:${road.id}`, road.name ? `${road.id} · ${road.name}` : road.id)]) : row("Type", typeName)}
    ${row("Junction", lane.junction === null ? "none" : [laneLink(run, `junction:${lane.junction}`, lane.junction)])}
    ${road ? [row("Section", road.section), row("Lane", `${road.lane} · ${typeName}`)] : nothing} ${ruleRows(lane, run)}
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

function facts({ lane, typeName, position, geographic }: Inspection, run: Run) {
  const [lon, lat] = (geographic ?? []).map((angle) => fixed(angle, 7));
  const earth = lat && lon ? row("Lat, lon", `${lat}, ${lon}`) : nothing;
  if (lane) return [identity(lane, typeName, run), place(lane, position), table([earth]), bearings(lane)];
  return table([
    row("Type", typeName || "none"),
    row("x, y, z", position.map((value) => fixed(value, 3)).join(", ")),
    earth,
  ]);
}

function links({ lane, links }: Inspection, run: Run) {
  const list = (label: string, ids: string[]) => {
    const rest = ids.length > MOST_LINKS ? [html` <span class="quiet">and ${ids.length - MOST_LINKS} more</span>`] : [];
    return row(label, ids.length > 0 ? [...ids.slice(0, MOST_LINKS).map((id) => laneLink(run, id)), ...rest] : "none");
  };
  return table([
    ...(lane ? [list("Predecessors", lane.predecessors), list("Successors", lane.successors)] : []),
    lane && lane.overlapping.length > 0 ? list("Also here", lane.overlapping) : nothing,
    ...links.map(([label, ids]) => list(label, ids)),
  ]);
}

function copies(spellings: Spelling[], desk: Desk) {
  const button = ({ frame, text }: Spelling) =>
    html`<button class="chip" title=${text} @click=${() => desk.copy(text, text)}>${frame}</button>`;
  return html`<div class="copies" role="group" aria-label="Copy the position">
    <p class="caption">Copy the position</p>
    ${spellings.map(button)}
  </div>`;
}

function actions(map: OpenMap, item: Inspection, { run, settings }: Desk) {
  const { hidden, isolated } = map.styling.visibility;
  const canBePlotted = item.lane !== null || item.id.startsWith("road:");
  const plots = () => {
    run(commands.plots);
  };
  return html`<div class="actions">
    ${
      canBePlotted
        ? html`<button class="chip" title="Plots (P)" aria-pressed=${settings.showsPlots} @click=${plots}>
            ${icon("plots")} Plots
          </button>`
        : nothing
    }
    <span class="gap"></span>
    ${commandButton(run, commands.hide, "hidden", "Hide it", hidden.includes(item.id))}
    ${commandButton(run, commands.isolate, "isolate", "Isolate it", isolated.includes(item.id))}
    ${commandButton(run, commands.source, "source", "Show its source", map.source.isOpen)}
    ${commandButton(run, commands.fitSelection, "fit", "Zoom to it")}
  </div>`;
}

function panel(map: OpenMap, item: Inspection, isPinned: boolean, desk: Desk, extra: unknown) {
  const [{ spellings }, { chosen }] = [map.selection, map.search];
  const tags = item.tags.map(([key, value]) => row(key, value));
  return html`<section class="panel inspector ${isPinned ? "covering" : "passing"}" aria-label="Inspector">
    <header>
      <h2>${item.id}</h2>
      <span class="quiet">${item.file} line ${item.line}</span>
      ${
        isPinned
          ? commandButton(desk.run, commands.unpin, "close", "Unpin (Esc)")
          : html`<span class="quiet">Click to pin</span>`
      }
    </header>
    ${isPinned && chosen?.item === item ? html`<p class="reading quiet">Read as ${chosen.reading}</p>` : nothing}
    ${isPinned ? [actions(map, item, desk), map.car.driving?.lightSwitch(item.id, desk)] : nothing}
    <div class="facts" tabindex=${isPinned ? 0 : nothing}>
      ${extra} ${facts(item, desk.run)} ${links(item, desk.run)} ${isPinned ? copies(spellings, desk) : nothing}
      ${table(tags, "Tags")}
    </div>
  </section>`;
}

/** The pinned item, or else the one under the pointer. */
export function inspector(map: OpenMap, desk: Desk) {
  const { ruler, routing, selection } = map;
  // While the user is asked to click on the map, it must not be in the way.
  const pinned = ruler.isOn || routing.isPicking ? null : selection.selected;
  const item = pinned ?? (ruler.isOn ? null : selection.hovered);
  const extra = pinned && desk.host?.part("inspector", map);
  const shown = [
    item,
    pinned,
    extra,
    desk.settings,
    map.source.isOpen,
    map.styling.visibility,
    map.car.driving?.lights,
  ];
  return guard(shown, () => (item ? panel(map, item, item === pinned, desk, extra) : nothing));
}
