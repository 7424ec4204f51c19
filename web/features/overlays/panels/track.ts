// Shows the selected track: where it is now, and its speed and offset against time.

import { html, nothing, svg } from "lit/html.js";
import type { TrackStatus } from "../../../engine/protocol.js";
import { iconButton } from "../../../ui/controls.js";
import { fixed, fromCentre, kilometresPerHour } from "../../../ui/format.js";
import { row, table } from "../../../ui/table.js";
import { perOwner } from "../../../util/per-owner.js";
import { itemLink } from "../../../viewer/controls.js";
import type { OpenMap } from "../../../viewer/open-map.js";
import type { Recordings } from "../recordings.js";
import { clock, trackTitle } from "./clock.js";

type Series = [time: number, value: number][];

interface Plotted {
  title: string;
  series: Series;
  /** The axis spans at least this. */
  least: [number, number];
  label: (value: number) => string;
}

/** A series is drawn once, in seconds from its start, while its needle moves with every frame. */
const outlineOf = perOwner((series: Series) => {
  const values = series.map(([, value]) => value);
  const points = series.map(([time, value]) => `${String(time - (series[0]?.[0] ?? 0))},${String(-value)}`).join(" ");
  return { points, low: Math.min(...values), high: Math.max(...values) };
});

function plot({ title, series, least, label }: Plotted, now: number, seek: (time: number) => void) {
  const [outline, start = 0, end = 0] = [outlineOf(series), series[0]?.[0], series.at(-1)?.[0]];
  const [low, high, length] = [Math.min(outline.low, least[0]), Math.max(outline.high, least[1]), end - start || 1];
  const point = ({ buttons, clientX, currentTarget }: PointerEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    if (buttons === 1) seek(start + length * Math.max(0, Math.min((clientX - left) / width, 1)));
  };
  const needle = now >= start && now <= end ? svg`<path class="now" d="M${now - start} ${-high}V${-low}" />` : nothing;
  return html`<figure class="track-plot">
    <figcaption class="caption">${title}</figcaption>
    <span class="caption high">${label(high)}</span><span class="caption low">${label(low)}</span>
    <svg
      role="img"
      aria-label="${title} against time"
      viewBox="0 ${-high} ${length} ${high - low}"
      preserveAspectRatio="none"
      @pointerdown=${point}
      @pointermove=${point}
    >
      <path class="zero" d="M0 0H${length}" />
      <polyline points=${outline.points} />
      ${needle}
    </svg>
  </figure>`;
}

function facts({ lane, s, offset, distance, speed, speedLimit }: TrackStatus, map: OpenMap) {
  return table([
    row(distance > 0 ? "Nearest lane" : "Lane", [itemLink(map, lane)]),
    row("s", `${fixed(s, 2)} m`),
    row("Offset", fromCentre(offset)),
    distance > 0 ? row("Off the lanes by", `${fixed(distance, 2)} m`) : nothing,
    row("Speed", kilometresPerHour(speed) + (speedLimit === null ? "" : `, limit ${kilometresPerHour(speedLimit)}`)),
  ]);
}

/** An item of the map that is selected takes this panel's place. */
export function trackPanel(recordings: Recordings) {
  const { selected, plot: track, status, map, timeline } = recordings;
  if (!selected?.recording.isShown || !track || map.selection.selected) return nothing;
  const [origin, hasTimes] = [recordings.originOf(selected.recording), Boolean(selected.recording.summary?.span)];
  const seek = (time: number) => {
    timeline.isPlaying = false;
    timeline.seek(time - origin);
  };
  const plots: Plotted[] = [
    { title: "Speed", series: track.speeds, least: [0, 2], label: kilometresPerHour },
    {
      title: "Offset to the left of the lane's centre",
      series: track.offsets,
      least: [-0.5, 0.5],
      label: (value) => `${fixed(value, 1)} m`,
    },
  ];
  const absent = html`<p class="status quiet">
    It is recorded from ${clock(track.span[0])} to ${clock(track.span[1])}.
  </p>`;
  return html`<section class="panel inspector track covering" aria-label="Track">
    <header>
      <h2>${trackTitle(track.label)}</h2>
      <span class="quiet">${track.kind}</span>
      ${iconButton("close", "Deselect (Esc)", () => void recordings.select(undefined))}
    </header>
    <div class="facts" tabindex="0">
      <div class="prose">${plots.slice(hasTimes ? 0 : 1).map((each) => plot(each, timeline.time + origin, seek))}</div>
      ${status ? facts(status, map) : hasTimes ? absent : nothing}
    </div>
  </section>`;
}
