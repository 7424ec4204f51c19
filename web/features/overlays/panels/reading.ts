// These forms settle how an overlay is read: what its file leaves open, and where it lies.

import { html, nothing } from "lit/html.js";
import type {
  Alignment,
  MisfitReport,
  OpenQuestion,
  Quantity,
  TimeUnit,
  TrackOptions,
} from "../../../engine/protocol.js";
import { chooser } from "../../../ui/controls.js";
import { counted } from "../../../ui/format.js";
import type { Reading } from "../overlay.js";
import { QUANTITIES, type Recording, TIME_UNITS } from "../recording.js";
import { AXES, MAX_NUMBER } from "../settings.js";

type Read = (changes: Partial<TrackOptions>) => void;

export const sentence = (clause: string) => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;

export const factsOrProgress = (reading: Reading<unknown>, facts: string | undefined) =>
  reading.state === "reading"
    ? html`<progress aria-label="Reading" value=${reading.fraction ?? nothing}></progress>`
    : html`<p class="caption">${facts}</p>`;

export function warnings(all: string[]) {
  if (all.length === 0) return nothing;
  return html`<details class="caution" ?open=${all.length === 1}>
    <summary>${counted(all.length, "warning")}</summary>
    ${all.map((warning) => html`<p>${sentence(warning)}</p>`)}
  </details>`;
}

export function numberField(label: string, value: number, set: (value: number) => void) {
  const onChange = ({ target }: { target: HTMLInputElement }) => {
    set(Math.max(-MAX_NUMBER, Math.min(target.valueAsNumber || 0, MAX_NUMBER)));
  };
  return html`<label class="chooser"
    >${label}<input type="number" step="any" .value=${String(Number(value.toFixed(6)))} @change=${onChange}
  /></label>`;
}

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

/** `titles` has the axes on offer, and `more` any further field. */
export function alignmentForm(
  alignment: Alignment,
  misfit: MisfitReport | null | undefined,
  align: (alignment: Alignment) => void,
  { titles = AXES, more = nothing }: { titles?: typeof AXES; more?: unknown } = {},
) {
  const { axes, turn, shift } = alignment;
  const change = (changes: Partial<Alignment>) => {
    align({ ...alignment, ...changes });
  };
  const field = (label: string, value: number, changes: (value: number) => Partial<Alignment>) =>
    numberField(label, value, (value) => {
      change(changes(value));
    });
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
      ${chooser("Axes", titles, axes, (axes) => {
        change({ axes });
      })}
      ${field("Turn, degrees", (turn * 180) / Math.PI, (degrees) => ({ turn: (degrees * Math.PI) / 180 }))}
      ${field("Shift in x, m", shift[0], (x) => ({ shift: [x, shift[1]] }))}
      ${field("Shift in y, m", shift[1], (y) => ({ shift: [shift[0], y] }))} ${more}
    </details>`;
}
