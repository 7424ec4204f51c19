import { html, nothing } from "lit";
import { commands } from "../commands.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, laneLink, type Run } from "./controls.js";
import { kilometresPerHour } from "./format.js";

const RATES = [0.25, 0.5, 1, 2, 4, 8];

export function transport({ playback, view, isEmpty }: OpenMap, run: Run) {
  if (!playback.isWanted) return nothing;
  if (!playback.hasCar && !isEmpty) return html`<p class="panel transport quiet">This map has no lane for a car.</p>`;
  const { status, isPaused, rate } = playback;
  if (!status) return nothing;
  const setRate = ({ target }: { target: HTMLSelectElement }) => {
    run(() => (playback.rate = Number(target.value)));
  };
  return html`<section class="panel transport" aria-label="Car">
    <p class="stop-reason" role="status">${status.stopReason ?? nothing}</p>
    ${commandButton(run, commands.pause, isPaused ? "play" : "pause", isPaused ? "Drive on" : "Pause")}
    <select aria-label="Playback speed" title="Playback speed" @change=${setRate}>
      ${RATES.map((each) => html`<option value=${each} .selected=${each === rate}>${each}×</option>`)}
    </select>
    ${commandButton(run, commands.follow, "follow", "Follow the car", view.isChasing)}
    <span class="speed">${kilometresPerHour(status.speed)}</span>
    <span class="whereabouts">${laneLink(run, status.lane)} <span class="quiet">${status.roadName}</span></span>
  </section>`;
}
