import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { iconButton } from "../../../ui/controls.js";
import type { Overlays } from "../overlays.js";
import { clock } from "./clock.js";

const RATES = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

export function timelinePanel(overlays: Overlays) {
  if (!overlays.hasTimeline) return nothing;
  const { timeline, map } = overlays;
  const { time, duration, rate, isPlaying, isLooping } = timeline;
  const shown = clock(time + overlays.originOf());
  const seek = ({ target }: { target: HTMLInputElement }) => {
    timeline.seek(target.valueAsNumber);
  };
  const setRate = ({ target }: { target: HTMLSelectElement }) => {
    timeline.rate = Number(target.value);
  };
  return html`<section class="panel timeline" aria-label="Timeline">
    ${iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause (Space)" : "Play (Space)", timeline.toggle.bind(timeline))}
    <span class="backward">${iconButton("step", "One step back (,)", overlays.step.bind(overlays, -1))}</span>
    ${iconButton("step", "One step (.)", overlays.step.bind(overlays, 1))}
    <input
      type="range"
      aria-label="Time"
      aria-valuetext=${shown}
      step="any"
      .max=${String(duration)}
      .value=${live(String(time))}
      @input=${seek}
    />
    <span class="time" role="timer">${shown}</span>
    <select aria-label="Playback speed" title="Playback speed" @change=${setRate}>
      ${RATES.map((each) => html`<option value=${each} .selected=${each === rate}>${each}×</option>`)}
    </select>
    ${iconButton("restart", "Loop", () => (timeline.isLooping = !isLooping), isLooping)}
    ${iconButton("follow", "Follow the track (C)", overlays.toggleFollow.bind(overlays), map.isFollowing)}
  </section>`;
}
