import { html, nothing } from "lit";
import type { LightColour } from "../../../generated/LightColour.js";
import type { Desk } from "../../desk.js";
import { chip } from "../../panels/controls.js";
import { keysOf } from "../../settings.js";
import type { Driving } from "../driving.js";
import { attempt } from "../../attempt.js";

const LIGHT_COLOURS: Record<LightColour, string> = { red: "Red", amber: "Amber", green: "Green" };

/** For the inspector, where its item is a light. */
export function lightSwitch(driving: Driving, item: string, desk: Desk) {
  const light = driving.lights.find(({ names }) => names.includes(item));
  if (!light) return nothing;
  const choice = (title: string, colour: LightColour | null) =>
    chip(
      title,
      (light.isHeld ? light.colour : null) === colour,
      () => void attempt(desk, () => driving.setLight(item, colour)),
    );
  return html`<div class="actions" role="group" aria-label="Hold the light">
    ${choice("Cycle", null)} ${keysOf(LIGHT_COLOURS).map((colour) => choice(LIGHT_COLOURS[colour], colour))}
  </div>`;
}
