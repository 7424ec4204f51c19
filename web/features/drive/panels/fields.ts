import { html } from "lit/html.js";
import { attempt } from "../../../viewer/attempt.js";
import type { UiState } from "../../../viewer/ui-state.js";

export interface Limits {
  min?: number;
  max?: number;
  step?: number;
}

/** Rendering leaves the text that is being typed alone. A value that is refused is reset. */
export function numberField(
  ui: UiState,
  label: string,
  value: number,
  set: (value: number) => unknown,
  limits: Limits = {},
) {
  const change = async ({ target }: { target: HTMLInputElement }) => {
    if (target.reportValidity()) await attempt(ui, () => set(target.valueAsNumber));
    target.value = target.defaultValue;
  };
  const { min = "", max = "", step = "any" } = limits;
  return html`<label class="field"
    ><span>${label}</span
    ><input
      type="number"
      required
      min=${min}
      max=${max}
      step=${step}
      value=${value}
      .value=${String(value)}
      @change=${change}
  /></label>`;
}

export function action(ui: UiState, label: string, act: () => unknown, isEnabled = true) {
  return html`<button class="chip" ?disabled=${!isEnabled} @click=${() => attempt(ui, act)}>${label}</button>`;
}
