import { html, nothing } from "lit";
import type { Extreme } from "../../../generated/Extreme.js";
import { SEATS } from "../../car.js";
import type { Desk } from "../../desk.js";
import { chip, chooser, laneLink } from "../../panels/controls.js";
import { counted, fixed, metres } from "../../panels/format.js";
import { row, table } from "../../panels/table.js";
import type { Driving, Traffic } from "../driving.js";
import { action, numberField } from "./fields.js";
import { attempt } from "../../attempt.js";
import { cameraFields, lidarFields } from "./sensors.js";

const AXES = { "+z": "+z, as glTF has it", "-z": "−z", "+x": "+x", "-x": "−x" };
const MOST = { vehicles: 10_000, pedestrians: 10_000, seed: 2 ** 32 - 1 };
/** Of a trip's lanes and roads, the latest are shown. */
const MOST_LISTED = 40;

function traffic(driving: Driving, desk: Desk) {
  const field = (label: string, key: keyof Traffic, min: number) =>
    numberField(desk, label, driving.traffic[key], (value) => driving.setTraffic({ [key]: value }), {
      min,
      max: MOST[key],
      step: 1,
    });
  const { view } = driving.map;
  const seat = (title: string, index: number) =>
    chip(title, view.seat === index, () => {
      desk.run(() => {
        view.follow(view.seat === index ? undefined : index);
      });
    });
  return html`<div class="prose">
    <div class="fields">
      ${field("Cars", "vehicles", 1)} ${field("Pedestrians", "pedestrians", 0)} ${field("Seed", "seed", 0)}
    </div>
    <div class="chips" role="group" aria-label="Follow the car from">${Object.values(SEATS).map(seat)}</div>
  </div>`;
}

function trip({ trip, now, map }: Driving, desk: Desk) {
  if (!trip || !now) return nothing;
  const place = (label: string, extreme: Extreme | null) => {
    const fly = () => {
      desk.run(() => {
        if (extreme) map.view.flyTo(...extreme.position);
      });
    };
    return row(label, extreme ? [html`<button class="lane" @click=${fly}>${metres(extreme.size)}</button>`] : "none");
  };
  const list = (label: string, ids: string[], prefix = "") => {
    const links = ids.slice(-MOST_LISTED).map((id) => html`${laneLink(desk.run, prefix + id, id)} `);
    return ids.length === 0
      ? nothing
      : html`<p class="trip-list">
          <span class="quiet">${label}${ids.length > MOST_LISTED ? " …" : ""}</span> ${links}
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
        ${action(desk, "Copy the report", () => desk.copy(JSON.stringify(trip, null, 2), "the trip report"))}
      </div>
    </div>`;
}

function survey(driving: Driving, desk: Desk) {
  const { survey, map } = driving;
  const count = map.findings.driven.reduce((sum, group) => sum + group.count, 0);
  const outcome =
    survey && `${counted(survey.lanes, "lane")}, ${fixed(survey.metres / 1000, 3)} km: ${counted(count, "finding")}`;
  return html`<div class="prose">
    <div class="chips">${action(desk, "Drive every lane", () => driving.driveEveryLane(desk), survey !== null)}</div>
    ${outcome ? html`<p class="quiet" role="status">${outcome}</p>` : nothing}
  </div>`;
}

function model(driving: Driving, desk: Desk) {
  const choose = async ({ target }: { target: HTMLInputElement }) => {
    const [file] = target.files ?? [];
    if (file) await driving.useModel(file, desk);
    target.value = "";
  };
  const { model } = driving;
  return html`<div class="prose">
    <p class="caption">Car model${model ? `: ${model.file.name}` : ""}</p>
    <div class="chips">
      <label class="chip">Open a .glb<input class="unseen" type="file" accept=".glb" @change=${choose} /></label>
      ${model ? action(desk, "Use the usual car", () => driving.useModel(null, desk)) : nothing}
    </div>
    ${
      model
        ? html`<div class="fields">
              ${numberField(desk, "Scale", Number(model.fitting.scale.toPrecision(6)), (scale) => driving.fitModel({ scale }))}
            </div>
            ${chooser("Forward axis", AXES, model.fitting.forward, (forward) => void attempt(desk, () => driving.fitModel({ forward })))}`
        : nothing
    }
  </div>`;
}

export function drivePanel(driving: Driving, desk: Desk) {
  if (!driving.hasCar) return html`<p class="status quiet">This map has no lane for a car.</p>`;
  if (!driving.now) return undefined;
  return html`<div class="facts">
    ${traffic(driving, desk)} ${trip(driving, desk)} ${survey(driving, desk)} ${lidarFields(driving.sensors, desk)}
    ${cameraFields(driving.sensors, desk)} ${model(driving, desk)}
  </div>`;
}
