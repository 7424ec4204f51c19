// Shows the switches of one recording.

import { html, nothing } from "lit/html.js";
import type { Alignment, PathColouring, ReplaySummary, TrackOptions } from "../../../engine/protocol.js";
import { chooser } from "../../../ui/controls.js";
import { counted, cssText } from "../../../ui/format.js";
import type { Recordings } from "../recordings.js";
import type { Recording } from "../recording.js";
import { trackTitle } from "./clock.js";
import { eventList } from "./events.js";
import { alignmentForm, factsOrProgress, questionForm, warnings } from "./reading.js";

const UNITS: Record<PathColouring, string> = { speed: "km/h", time: "s", offset: "m" };

function pathStyle(recording: Recording, hasTimes: boolean) {
  const { showsPaths, colouring, legend } = recording;
  const titles = {
    ...(hasTimes && { speed: "By speed", time: "By time" }),
    offset: "By offset",
    none: "Only the selected",
  };
  const choose = (choice: string) => {
    recording.showsPaths = choice !== "none";
    if (choice !== "none") recording.colouring = choice as PathColouring;
  };
  const step = ([from, colour]: [number, string]) =>
    html`<li .style=${cssText({ "border-color": colour })}>${Number(from.toPrecision(6))}</li>`;
  return html`${chooser<string>("Paths", titles, showsPaths ? colouring : "none", choose)}
  ${
    legend.length > 0
      ? html`<ul class="colour-steps caption" aria-label="Colours of the paths">
          ${legend.map(step)}
          <li>${UNITS[colouring]}</li>
        </ul>`
      : nothing
  }`;
}

function trackChooser(recordings: Recordings, recording: Recording, { labels }: ReplaySummary) {
  const { selected } = recordings;
  const titles = Object.fromEntries([
    ["-", "None"],
    ...labels.map((label, track) => [`#${String(track)}`, trackTitle(label)]),
  ]) as Record<string, string>;
  const choose = (key: string) =>
    void (key === "-" ? recordings.select(undefined) : recordings.reveal({ recording, track: Number(key.slice(1)) }));
  return chooser("Track", titles, selected?.recording === recording ? `#${String(selected.track)}` : "-", choose);
}

/** The form keeps its place while the recording is read again, so that it keeps the focus too. */
export function recordingContents(recordings: Recordings, recording: Recording) {
  const { reading, summary, options } = recording;
  const read = (changes: Partial<TrackOptions>) => {
    void recording.read(changes);
    void recordings.revealStart(recording);
  };
  const align = (alignment: Alignment) => {
    read({ alignment });
  };
  if (reading.state === "asking") return questionForm(recording, reading.asked, read);
  const facts =
    summary &&
    `${counted(summary.trackCount, "track")}, ${counted(summary.poseCount, "pose")}${summary.span ? "" : " without times"}`;
  return html`${factsOrProgress(reading, facts)} ${alignmentForm(options.alignment, summary?.misfit, align)}
  ${
    summary && recording.isShown
      ? [
          warnings(summary.warnings),
          pathStyle(recording, summary.span !== null),
          trackChooser(recordings, recording, summary),
          eventList(recordings, recording, summary),
        ]
      : nothing
  }`;
}
