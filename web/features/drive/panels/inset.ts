import { html, nothing } from "lit/html.js";
import { iconButton } from "../../../ui/controls.js";
import { attempt } from "../../../viewer/attempt.js";
import type { UiState } from "../../../viewer/ui-state.js";
import type { Driving } from "../driving.js";

export function inset({ sensors, now }: Driving, ui: UiState) {
  if (!sensors.camera || !now) return nothing;
  return html`<figure class="panel inset" aria-label="The car's camera">
    ${sensors.inset}
    ${iconButton("close", "Turn the camera off", () => void attempt(ui, () => sensors.turn("camera", false)))}
  </figure>`;
}
