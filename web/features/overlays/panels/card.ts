// Lists the overlays of a map, each with its switches.

import { html, nothing } from "lit/html.js";
import type { PathColouring, ReplaySummary, TrackOptions } from "../../../engine/protocol.js";
import { checkbox, chooser, iconButton, keyedList } from "../../../ui/controls.js";
import { counted, cssText } from "../../../ui/format.js";
import type { Overlays } from "../overlays.js";
import type { Recording } from "../recording.js";
import { trackTitle } from "./clock.js";
import { eventList } from "./events.js";
import { alignmentForm, questionForm, sentence } from "./reading.js";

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
      ? html`<ul class="steps caption" aria-label="Colours of the paths">
          ${legend.map(step)}
          <li>${UNITS[colouring]}</li>
        </ul>`
      : nothing
  }`;
}

function trackChooser(overlays: Overlays, recording: Recording, { labels }: ReplaySummary) {
  const { selected } = overlays;
  const titles = Object.fromEntries([
    ["-", "None"],
    ...labels.map((label, track) => [`#${String(track)}`, trackTitle(label)]),
  ]) as Record<string, string>;
  const choose = (key: string) =>
    void (key === "-" ? overlays.select(undefined) : overlays.reveal({ recording, track: Number(key.slice(1)) }));
  return chooser("Track", titles, selected?.recording === recording ? `#${String(selected.track)}` : "-", choose);
}

function contents(overlays: Overlays, recording: Recording) {
  const { reading, summary } = recording;
  const read = (changes: Partial<TrackOptions>) => void overlays.read(recording, changes);
  if (reading.state === "failed")
    return html`<p class="caution" role="alert">It cannot be shown: ${reading.cause}.</p>`;
  if (reading.state === "asking") return questionForm(recording, reading.asked, read);
  // The form keeps its place while the recording is read again, so that it keeps the focus too.
  return html`${
    summary
      ? html`<p class="caption">
          ${counted(summary.trackCount, "track")},
          ${counted(summary.poseCount, "pose")}${summary.span ? "" : " without times"}
        </p>`
      : html`<progress aria-label="Reading" .value=${reading.state === "reading" ? reading.fraction : 1}></progress>`
  }
  ${alignmentForm(recording, read)}
  ${
    summary && recording.isShown
      ? [
          warnings(summary),
          pathStyle(recording, summary.span !== null),
          trackChooser(overlays, recording, summary),
          eventList(overlays, recording, summary),
        ]
      : nothing
  }`;
}

function warnings({ warnings }: ReplaySummary) {
  if (warnings.length === 0) return nothing;
  return html`<details class="caution" ?open=${warnings.length === 1}>
    <summary>${counted(warnings.length, "warning")}</summary>
    ${warnings.map((warning) => html`<p>${sentence(warning)}</p>`)}
  </details>`;
}

function entry(overlays: Overlays, recording: Recording) {
  const { name } = recording.file;
  return html`<div class="prose" role="group" aria-label=${name}>
    <div class="overlay-name">
      ${checkbox(name, recording.isShown, (isShown) => (recording.isShown = isShown))}
      ${iconButton("close", `Remove ${name}`, overlays.remove.bind(overlays, recording))}
    </div>
    ${contents(overlays, recording)}
  </div>`;
}

export function card(overlays: Overlays) {
  const { recordings, isFolded } = overlays;
  if (recordings.length === 0) return nothing;
  return html`<section class="panel card tool-form overlays" aria-label="Overlays">
    <header>
      <p>Overlays</p>
      <button class="link" aria-expanded=${!isFolded} @click=${() => (overlays.isFolded = !isFolded)}>
        ${isFolded ? "Show" : "Fold"}
      </button>
    </header>
    ${
      isFolded
        ? nothing
        : keyedList(
            recordings,
            ({ slot }) => slot,
            (recording) => entry(overlays, recording),
          )
    }
  </section>`;
}
