import { html, nothing } from "lit/html.js";
import type { Extreme } from "../../../engine/protocol.js";
import { chip, chooser, fileChip } from "../../../ui/controls.js";
import { counted, fixed, metres } from "../../../ui/format.js";
import { row, table } from "../../../ui/table.js";
import { attempt } from "../../../viewer/attempt.js";
import { itemLink } from "../../../viewer/controls.js";
import type { UiState } from "../../../viewer/ui-state.js";
import { findingsOf } from "../../findings/checker.js";
import { CAR_CAMERAS } from "../car-state.js";
import type { Driving, Traffic } from "../driving.js";
import { action, numberField } from "./fields.js";
import { cameraFields, lidarFields } from "./sensors.js";

const AXES = { "+z": "+z, as glTF has it", "-z": "−z", "+x": "+x", "-x": "−x" };
const MAX = { vehicles: 10_000, pedestrians: 10_000, seed: 2 ** 32 - 1 };
/** Only this many of a trip's latest lanes and roads are listed. */
const MAX_LISTED = 40;

function traffic(driving: Driving, ui: UiState) {
  const field = (label: string, key: keyof Traffic, min: number) =>
    numberField(ui, label, driving.traffic[key], (value) => driving.setTraffic({ [key]: value }), {
      min,
      max: MAX[key],
      step: 1,
    });
  const { view } = driving.map;
  const modeChip = (title: string, index: number) =>
    chip(title, view.followMode === index, () => {
      view.follow(view.followMode === index ? undefined : index);
    });
  return html`<div class="prose">
    <div class="fields">
      ${field("Cars", "vehicles", 1)} ${field("Pedestrians", "pedestrians", 0)} ${field("Seed", "seed", 0)}
    </div>
    <div class="chips" role="group" aria-label="Follow the car from">${CAR_CAMERAS.map(modeChip)}</div>
  </div>`;
}

function trip({ trip, now, map }: Driving, ui: UiState) {
  if (!trip || !now) return nothing;
  const place = (label: string, extreme: Extreme | null) => {
    const fly = () => {
      if (extreme) map.view.flyTo(...extreme.position);
    };
    return row(label, extreme ? [html`<button class="lane" @click=${fly}>${metres(extreme.size)}</button>`] : "none");
  };
  const list = (label: string, ids: string[], prefix = "") => {
    const links = ids.slice(-MAX_LISTED).map((id) => html`${itemLink(map, prefix + id, id)} `);
    return ids.length === 0
      ? nothing
      : html`<p class="trip-list">
          <span class="quiet">${label}${ids.length > MAX_LISTED ? " …" : ""}</span> ${links}
        </p>`;
  };
  const rows = [
    row("Time", `${fixed(trip.duration, 2)} s`),
    row("Driven", `${fixed(trip.distance, 1)} m`),
    row("By the map", `${fixed(trip.map_length, 1)} m`),
    place("Largest jump", trip.largest_jump),
    place("Sharpest curve's radius", trip.sharpest_curve),
  ];
  return html`${table(rows, "Trip")}
    <div class="prose">
      ${trip.lengths_differ ? html`<p class="caution">The two lengths are over 1 % apart.</p>` : nothing}
      <details>
        <summary>${counted(trip.lanes.length, "lane")}, in order</summary>
        ${list("Lanes", trip.lanes)} ${list("Roads", trip.roads, "road:")}
      </details>
      <div class="chips">
        ${action(ui, "Copy the report", () => ui.copy(JSON.stringify(trip, null, 2), "the trip report"))}
      </div>
    </div>`;
}

function everyLane(driving: Driving, ui: UiState) {
  const { coverage, map } = driving;
  const count = findingsOf(map).driven.reduce((sum, group) => sum + group.count, 0);
  const outcome =
    coverage &&
    `${counted(coverage.lanes, "lane")}, ${fixed(coverage.metres / 1000, 3)} km: ${counted(count, "finding")}`;
  return html`<div class="prose">
    <div class="chips">${action(ui, "Drive every lane", () => driving.driveEveryLane(), coverage !== null)}</div>
    ${outcome ? html`<p class="quiet" role="status">${outcome}</p>` : nothing}
  </div>`;
}

function model(driving: Driving, ui: UiState) {
  const { model } = driving;
  return html`<div class="prose">
    <p class="caption">Car model${model ? `: ${model.file.name}` : ""}</p>
    <div class="chips">
      ${fileChip("Open a .glb", ([file]) => file && driving.useModel(file), { accept: ".glb" })}
      ${model ? action(ui, "Use the default car", () => driving.useModel(null)) : nothing}
    </div>
    ${
      model
        ? html`<div class="fields">
              ${numberField(ui, "Scale", Number(model.fitting.scale.toPrecision(6)), (scale) => driving.fitModel({ scale }))}
            </div>
            ${chooser("Forward axis", AXES, model.fitting.forward, (forward) => void attempt(ui, () => driving.fitModel({ forward })))}`
        : nothing
    }
  </div>`;
}

export function drivePanel(driving: Driving, ui: UiState) {
  if (!driving.hasCar) return html`<p class="status quiet">This map has no lane for a car.</p>`;
  if (!driving.now) return undefined;
  return html`<div class="facts">
    ${traffic(driving, ui)} ${trip(driving, ui)} ${everyLane(driving, ui)} ${lidarFields(driving.sensors, ui)}
    ${cameraFields(driving.sensors, ui)} ${model(driving, ui)}
  </div>`;
}
