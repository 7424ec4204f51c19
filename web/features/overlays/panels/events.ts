import { html, nothing } from "lit/html.js";
import type { EventKind, ReplaySummary, TrackEvent } from "../../../engine/protocol.js";
import { chip } from "../../../ui/controls.js";
import { amount, kilometresPerHour } from "../../../ui/format.js";
import type { Recordings } from "../recordings.js";
import type { Recording } from "../recording.js";
import { clock, trackTitle } from "./clock.js";

const MAX_LISTED = 100;

const KINDS: Record<EventKind, { title: string; describe: (event: TrackEvent) => string }> = {
  departure: { title: "Departures", describe: ({ lanes }) => `leaves lane ${lanes[0]}` },
  "wrong-way": { title: "Wrong way", describe: ({ lanes }) => `goes the wrong way on ${lanes[1]}` },
  speeding: {
    title: "Speeding",
    describe: ({ lanes, topSpeed }) => `speeds at ${kilometresPerHour(topSpeed)} on ${lanes[1]}`,
  },
  "lane-change": { title: "Lane changes", describe: ({ lanes }) => `changes from ${lanes[0]} to ${lanes[1]}` },
};

/** Of a long list, only the selected track's events are shown. */
export function eventList(
  recordings: Recordings,
  recording: Recording,
  { events, eventCounts, span, misfit }: ReplaySummary,
) {
  if (!span || misfit) return nothing;
  if (events.length === 0)
    return html`<p class="quiet">No lane change, departure, wrong way or speeding was found.</p>`;
  const { hiddenKinds, selected } = recordings;
  const filter = ([kind, count]: [EventKind, number]) => {
    const isShown = !hiddenKinds.includes(kind);
    const toggle = () =>
      (recordings.hiddenKinds = isShown ? [...hiddenKinds, kind] : hiddenKinds.filter((other) => other !== kind));
    return count > 0 ? chip(`${KINDS[kind].title} ${amount(count)}`, isShown, toggle) : nothing;
  };
  const wanted = events.filter(({ kind }) => !hiddenKinds.includes(kind));
  const own = wanted.length > MAX_LISTED && selected?.recording === recording ? selected.track : undefined;
  const listed = wanted.filter(({ track }) => own === undefined || track === own);
  const entry = (event: TrackEvent) =>
    html`<li>
      <button
        class="choice"
        aria-current=${recordings.event === event}
        @click=${recordings.goTo.bind(recordings, recording, event)}
      >
        <span class="quiet">${clock(event.time)}</span> ${trackTitle(event.label)} ${KINDS[event.kind].describe(event)}
      </button>
    </li>`;
  const note =
    own !== undefined
      ? "These are of the selected track."
      : listed.length > MAX_LISTED && `These are the first ${String(MAX_LISTED)}. Hide a kind, or select a track.`;
  return html`<div class="chips" role="group" aria-label="Kinds of event">${eventCounts.map(filter)}</div>
    <ul class="events" aria-label="Events">
      ${listed.slice(0, MAX_LISTED).map(entry)}
    </ul>
    ${note ? html`<p class="caption">${note}</p>` : nothing}`;
}
