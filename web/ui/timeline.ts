// These are the controls of whatever moves: recordings, or the map's own car.

import { live } from "lit/directives/live.js";
import { html } from "lit/html.js";
import { iconButton } from "./controls.js";

export interface Playable {
  /** This counts seconds from the start. */
  readonly time: number;
  readonly duration: number;
  readonly isPlaying: boolean;
  rate: number;
  isLooping: boolean;
  toggle(): void;
  /** Pauses, and goes one step on, or with -1 back. */
  step(direction: number): void;
  seek(time: number): void;
}

/** `clock` is the time in words. */
export function timelineControls(playable: Playable, clock: string, rates: number[]) {
  const { time, duration, rate, isPlaying, isLooping } = playable;
  const seek = ({ target }: { target: HTMLInputElement }) => {
    playable.seek(target.valueAsNumber);
  };
  const setRate = ({ target }: { target: HTMLSelectElement }) => {
    playable.rate = Number(target.value);
  };
  return html`${iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause (Space)" : "Play (Space)", playable.toggle.bind(playable))}
    <span class="backward">${iconButton("step", "Back a step (,)", playable.step.bind(playable, -1))}</span>
    ${iconButton("step", "One step (.)", playable.step.bind(playable, 1))}
    <input
      type="range"
      aria-label="Time"
      aria-valuetext=${clock}
      step="any"
      .max=${String(duration)}
      .value=${live(String(time))}
      @input=${seek}
    />
    <span class="time" role="timer">${clock}</span>
    <select aria-label="Playback speed" title="Playback speed" @change=${setRate}>
      ${rates.map((each) => html`<option value=${each} .selected=${each === rate}>${each}×</option>`)}
    </select>
    ${iconButton("loop", "Loop", () => (playable.isLooping = !isLooping), isLooping)}`;
}
