import { html, nothing } from "lit/html.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { Profile } from "../../engine/protocol.js";
import { chip, keyedList } from "../../ui/controls.js";
import { metres } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { toggled } from "../../util/collections.js";
import { commandButton } from "../../viewer/controls.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { asCsv, type Channel, CHANNELS, QUANTITIES, readOut } from "./channels.js";
import { crossSection } from "./cross-section.js";
import { type Plots, plotsOf, togglePlots } from "./plots.js";

const ZOOM_STEP = 2;

function revealCursor(map: OpenMap): void {
  const { cut } = plotsOf(map);
  if (cut) map.view.reveal(...cut.reading.position);
}

/** The slider's own keys move the cursor. */
function onKey(plots: Plots, map: OpenMap, event: KeyboardEvent): void {
  const skip = { PageUp: 1, PageDown: -1 }[event.key];
  const zoom = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
  if (skip) plots.skip(skip);
  else if (zoom) plots.zoomBy(zoom);
  else if (event.key === "Enter") revealCursor(map);
  else return;
  event.preventDefault();
}

function cursor(plots: Plots, profile: Profile, map: OpenMap) {
  const reading = plots.cut?.reading;
  const [from, to] = plots.range;
  const onRoute = plots.kind === "Route" && reading ? `${reading.id}, s ${metres(reading.s)}` : "";
  const place = reading ? `${onRoute ? "" : "s "}${metres(reading.at)}` : "";
  const records = reading && plots.boundaryNear(reading.at, 0)?.records.join(", ");
  const note = profile.boundaries ? records && `Starts here: ${records}` : "Too many records to mark; drag to zoom in";
  const slide = ({ target }: { target: HTMLInputElement }) => {
    plots.pointAt(from + (to - from) * target.valueAsNumber);
  };
  const key = (event: KeyboardEvent) => {
    onKey(plots, map, event);
  };
  return html`<div class="cursor-line">
    <input
      type="range"
      aria-label="Cursor"
      aria-valuetext=${place}
      title="Arrows move, Page Up and Down go to the next record, + and - zoom, Enter shows it on the map"
      max="1"
      step="any"
      .value=${live(String(to > from ? (plots.cursor - from) / (to - from) : 0))}
      @input=${slide}
      @keydown=${key}
    />
    <b class="place">${place}</b> <span class="quiet">${[onRoute, note].filter(Boolean).join(" · ")}</span>
  </div>`;
}

function figure({ cut }: Plots, channel: Channel) {
  const reference = channel === "curvature" ? cut?.reading.referenceCurvature : null;
  const second = cut && typeof reference === "number" && readOut(channel, { ...cut.reading, curvature: reference });
  return html`<figure aria-label=${QUANTITIES[channel].title}>
    <figcaption>
      ${QUANTITIES[channel].title} <b>${cut ? readOut(channel, cut.reading) : nothing}</b>
      ${second ? html`<span class="quiet" title="Of the reference line, dashed">ref. ${second}</span>` : nothing}
    </figcaption>
    <div class="chart" data-channel=${channel}></div>
  </figure>`;
}

function body(plots: Plots, map: OpenMap) {
  const { profile, cut, charts, kind } = plots;
  const { channels } = map.ui.settings;
  if (!kind) return html`<p class="status quiet">Select a lane or a road, or plan a route, to plot it.</p>`;
  if (charts instanceof Error) return html`<p class="status">${charts.message}</p>`;
  const reveal = () => {
    revealCursor(map);
  };
  const zoomOut = () => {
    plots.zoomTo(undefined);
  };
  return html`${profile ? cursor(plots, profile, map) : html`<div class="cursor-line"></div>`}
    <div class="figures" tabindex="0" role="group" aria-label="Charts">
      <div class="charts" @click=${reveal} @dblclick=${zoomOut}>
        ${keyedList(channels, String, (channel) => figure(plots, channel))}
      </div>
      <figure class="cross-section" aria-label="Cross-section">${cut ? crossSection(cut) : nothing}</figure>
    </div>`;
}

function panel(plots: Plots, map: OpenMap) {
  const { subjects, kind, profile } = plots;
  const { channels } = map.ui.settings;
  const subjectChips = [...subjects].map(([each, subject]) =>
    chip(Array.isArray(subject) ? each : `${each} ${subject.replace(/^road:/, "")}`, each === kind, () => {
      plots.choose(each);
    }),
  );
  const channelChips = CHANNELS.map((channel) =>
    chip(QUANTITIES[channel].title, channels.includes(channel), () => {
      map.ui.change({ channels: toggled(channels, channel) });
    }),
  );
  const zoomOut = () => {
    plots.zoomTo(undefined);
  };
  return html`<section class="panel plots covering" aria-label="Plots">
    <header>
      <h2>Plots</h2>
      <div class="chips subjects" role="group" aria-label="Along">${subjectChips}</div>
      <div class="chips channels" role="group" aria-label="Quantities">${kind ? channelChips : nothing}</div>
      ${plots.isZoomed ? html`<button class="link" @click=${zoomOut}>Whole length</button>` : nothing}
      ${
        profile
          ? html`<button
              class="link"
              aria-label="Copy as CSV"
              @click=${() => map.ui.copy(asCsv(profile), "the values as CSV")}
            >
              ${icon("copy")} CSV
            </button>`
          : nothing
      }
      ${commandButton(map, togglePlots, "close", "Close the plots")}
    </header>
    ${body(plots, map)}
  </section>`;
}

export function plotsPanel(map: OpenMap) {
  // Each map's plots get boxes of their own.
  return keyed(map, panel(plotsOf(map), map));
}

/** The charts can be drawn only once their boxes are in the page. */
export function drawCharts(map: OpenMap): void {
  const [{ charts }, { ui }] = [plotsOf(map), map];
  if (!charts || charts instanceof Error) return;
  charts.show([...(ui.find(".charts")?.querySelectorAll<HTMLElement>(".chart") ?? [])], ui.isDark);
}
