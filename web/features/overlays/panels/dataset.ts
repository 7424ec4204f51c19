// Shows the switches of a point cloud, an orthophoto, vectors or background tiles.

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { CloudFacts, DatasetFacts } from "../../../engine/protocol.js";
import { checkbox, chooser } from "../../../ui/controls.js";
import { amount, counted, cssText, fixed } from "../../../ui/format.js";
import { ALL_HEIGHTS, type Dataset, LINE_COLOURS } from "../dataset.js";
import { AXES } from "../settings.js";
import { alignmentForm, factsOrProgress, numberField, warnings } from "./reading.js";

/** A gap of more metres is offered to be closed, since it points to another zero of heights. */
const LARGE_GAP = 0.5;
/** A slider goes at most so many metres past the usual heights, so that a stray point does not make it coarse. */
const SLIDER_MARGIN = 10;
const PLANE_AXES = { map: AXES.map, swapped: AXES.swapped, "left-handed": AXES["left-handed"] } as typeof AXES;

function describe(facts: DatasetFacts): string {
  if (facts.kind === "cloud") return counted(facts.pointCount, "point");
  if (facts.kind === "vectors") return counted(facts.featureCount, "feature");
  if (facts.kind === "tiles") return "Background tiles";
  return `${facts.size.map(amount).join(" × ")} pixels of ${String(Number(facts.metresPerPixel.toPrecision(2)))} m`;
}

function slider(
  label: string,
  text: string,
  value: number,
  [min, max]: [number, number],
  set: (value: number) => void,
) {
  const onInput = ({ target }: { target: HTMLInputElement }) => {
    set(target.valueAsNumber);
  };
  return html`<label class="chooser slider"
    >${label}<input type="range" step="0.05" min=${min} max=${max} .value=${live(String(value))} @input=${onInput} />
    <span aria-hidden="true">${text}</span></label
  >`;
}

function scale(colours: string[], ends: string[]) {
  return html`<div class="colour-scale caption">
    <div .style=${cssText({ background: `linear-gradient(to right, ${colours.join()})` })}></div>
    ${ends.map((end) => html`<span>${end}</span>`)}
  </div>`;
}

function clipping(dataset: Dataset, { heights: [lowest, highest], colouredHeights: [low, high] }: CloudFacts) {
  const ends: [number, number] = [
    Math.floor(Math.max(lowest, low - SLIDER_MARGIN)) - 1,
    Math.ceil(Math.min(highest, high + SLIDER_MARGIN)) + 1,
  ];
  const [from, to] = dataset.heights ?? ALL_HEIGHTS;
  const clip = (from: number, to: number) => {
    const heights: [number, number] = [from <= ends[0] ? ALL_HEIGHTS[0] : from, to >= ends[1] ? ALL_HEIGHTS[1] : to];
    dataset.heights = heights.join() === ALL_HEIGHTS.join() ? undefined : heights;
  };
  const text = (end: number) => (ALL_HEIGHTS.includes(end) ? "all" : `${fixed(end, 2)} m`);
  return [
    slider("Lowest", text(from), from, ends, (value) => {
      clip(value, Math.max(value, to));
    }),
    slider("Highest", text(to), to, ends, (value) => {
      clip(Math.min(value, from), value);
    }),
  ];
}

function groundGap(dataset: Dataset, { groundGap: gap }: CloudFacts) {
  if (gap === null) return html`<p class="caption">The cloud has no ground under the lanes.</p>`;
  const close = dataset.align.bind(dataset, dataset.alignment, Number((dataset.rise + gap).toFixed(2)));
  const place = Math.abs(gap) < 0.005 ? "on" : `${fixed(Math.abs(gap), 2)} m ${gap > 0 ? "above" : "below"}`;
  return html`${checkbox("Colour lanes by height above its ground", dataset.coloursLanes, (isOn) => (dataset.coloursLanes = isOn))}
    <p class=${Math.abs(gap) > LARGE_GAP ? "caution" : "caption"}>
      In the median, the lanes lie ${place} its ground.
      ${Math.abs(gap) > LARGE_GAP ? html`<button class="link" @click=${close}>Shift it to meet them</button>` : nothing}
    </p>`;
}

function cloudStyle(dataset: Dataset, cloud: CloudFacts) {
  const { intensities, colours, colouredHeights } = cloud;
  const titles = { height: "By height", intensity: "By intensity" };
  return [
    intensities ? chooser<string>("Points", titles, dataset.colour, (colour) => (dataset.colour = colour)) : nothing,
    intensities && dataset.colour === "intensity"
      ? scale(
          ["#323232", "#fff"],
          intensities.map((end) => String(Number(end.toPrecision(2)))),
        )
      : scale(
          colours,
          colouredHeights.map((end) => `${fixed(end, 0)} m`),
        ),
    clipping(dataset, cloud),
    dataset.summary?.misfit ? nothing : groundGap(dataset, cloud),
  ];
}

function flatStyle(dataset: Dataset) {
  const { opacity, kind, colour, isOnTop, map } = dataset;
  const titles = Object.fromEntries(LINE_COLOURS.map((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]));
  const setAttribution = ({ target }: { target: HTMLInputElement }) => (dataset.attribution = target.value.trim());
  return html`${slider("Opacity", `${fixed(100 * opacity, 0)} %`, opacity, [0, 1], (value) => (dataset.opacity = value))}
    ${kind === "vectors" ? chooser("Colour", titles, colour, (name) => (dataset.colour = name)) : nothing}
    ${kind === "vectors" || map.hasTerrain ? nothing : checkbox("Over the lanes", isOnTop, (isOn) => (dataset.isOnTop = isOn))}
    <label class="chooser"
      >Attribution<input type="text" .value=${dataset.attribution} @change=${setAttribution}
    /></label>`;
}

export function datasetContents(dataset: Dataset) {
  const { reading, summary, cloud, alignment, rise, isShown, tileFault, address } = dataset;
  if (!isShown)
    return address === undefined
      ? nothing
      : html`<p class="caption">Turning them on tells that server where this map lies.</p>`;
  const more = cloud ? numberField("Shift in z, m", rise, dataset.align.bind(dataset, alignment)) : nothing;
  return [
    factsOrProgress(reading, summary && describe(summary.facts)),
    tileFault ? html`<p class="caution" role="alert">No tile has come: ${tileFault}.</p>` : nothing,
    summary
      ? [
          warnings(summary.warnings),
          alignmentForm(alignment, summary.misfit, dataset.align.bind(dataset), {
            more,
            ...(cloud && { titles: PLANE_AXES }),
          }),
        ]
      : nothing,
    cloud ? cloudStyle(dataset, cloud) : summary ? flatStyle(dataset) : nothing,
  ];
}
