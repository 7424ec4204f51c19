import { html, nothing } from "lit/html.js";
import type { LightColour } from "../../../engine/protocol.js";
import { chip } from "../../../ui/controls.js";
import { keysOf } from "../../../util/collections.js";
import { attempt } from "../../../viewer/attempt.js";
import type { UiState } from "../../../viewer/ui-state.js";
import type { Driving } from "../driving.js";

const LIGHT_COLOURS: Record<LightColour, string> = { red: "Red", amber: "Amber", green: "Green" };

/** Shows a light's switch in the inspector, if the item is a light. */
export function lightSwitch(driving: Driving, item: string, ui: UiState) {
  const light = driving.lights.find(({ names }) => names.includes(item));
  if (!light) return nothing;
  const choice = (title: string, colour: LightColour | null) =>
    chip(
      title,
      (light.isHeld ? light.colour : null) === colour,
      () => void attempt(ui, () => driving.setLight(item, colour)),
    );
  return html`<div class="actions" role="group" aria-label="Hold the light">
    ${choice("Cycle", null)} ${keysOf(LIGHT_COLOURS).map((colour) => choice(LIGHT_COLOURS[colour], colour))}
  </div>`;
}
