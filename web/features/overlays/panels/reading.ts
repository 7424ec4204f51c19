// These forms settle how a recording is read: what its file leaves open, and where it lies.

import { html, nothing } from "lit/html.js";
import type { Alignment, OpenQuestion, Quantity, TimeUnit, TrackOptions } from "../../../engine/protocol.js";
import { chooser } from "../../../ui/controls.js";
import type { Recording } from "../recording.js";

type Read = (changes: Partial<TrackOptions>) => void;

const QUANTITIES: Record<Quantity, string> = {
  time: "Time",
  track: "Id",
  x: "x",
  y: "y",
  z: "z",
  lat: "Latitude",
  lon: "Longitude",
  heading: "Heading",
  speed: "Speed",
};
const TIME_UNITS: Record<TimeUnit, string> = {
  s: "Seconds",
  ms: "Milliseconds",
  us: "Microseconds",
  ns: "Nanoseconds",
};
const AXES: Record<Alignment["axes"], string> = {
  map: "As the map's",
  swapped: "x and y swapped",
  "left-handed": "y mirrored",
  "lon-lat": "Longitude, latitude",
  "lat-lon": "Latitude, longitude",
};

export const sentence = (clause: string) => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;

export function questionForm({ options }: Recording, { message, question }: OpenQuestion, read: Read) {
  const asked = html`<p class="caution" role="status">${sentence(message)}</p>`;
  if (question.about === "timeUnit") {
    const unit = ([timeUnit, title]: [string, string]) =>
      html`<button class="chip" @click=${read.bind(null, { timeUnit: timeUnit as TimeUnit })}>${title}</button>`;
    return html`${asked}
      <div class="chips">${Object.entries(TIME_UNITS).map(unit)}</div>`;
  }
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const answers = [...new FormData(event.target as HTMLFormElement)] as [Quantity, string][];
    read({ columns: [...options.columns, ...answers] });
  };
  const field = (quantity: Quantity) =>
    html`<label class="chooser"
      >${QUANTITIES[quantity]}<select name=${quantity} required>
        <option value="">Choose a column</option>
        ${question.columns.map((column) => html`<option value=${column}>${column}</option>`)}
      </select></label
    >`;
  return html`${asked}
    <form @submit=${submit}>${question.quantities.map(field)}<button class="chip">Read it</button></form>`;
}

export function alignmentForm({ options: { alignment }, summary }: Recording, read: Read) {
  const { axes, turn, shift } = alignment;
  const change = (changes: Partial<Alignment>) => {
    read({ alignment: { ...alignment, ...changes } });
  };
  const field = (label: string, value: number, changes: (value: number) => Partial<Alignment>) => {
    const onChange = ({ target }: { target: HTMLInputElement }) => {
      change(changes(target.valueAsNumber || 0));
    };
    return html`<label class="chooser"
      >${label}<input type="number" step="any" .value=${String(Number(value.toFixed(6)))} @change=${onChange}
    /></label>`;
  };
  const misfit = summary?.misfit;
  return html`${
      misfit
        ? html`<p class="caution" role="status">${sentence(misfit.message)}</p>
            <div class="chips">
              <button class="chip" @click=${change.bind(null, misfit.remedy)}>
                ${misfit.isFitting ? "Read it that way" : "Move it to the map's middle"}
              </button>
            </div>`
        : nothing
    }
    <details>
      <summary>Shift and turn</summary>
      ${chooser("Axes", AXES, axes, (axes) => {
        change({ axes });
      })}
      ${field("Turn, degrees", (turn * 180) / Math.PI, (degrees) => ({ turn: (degrees * Math.PI) / 180 }))}
      ${field("Shift in x, m", shift[0], (x) => ({ shift: [x, shift[1]] }))}
      ${field("Shift in y, m", shift[1], (y) => ({ shift: [shift[0], y] }))}
    </details>`;
}
