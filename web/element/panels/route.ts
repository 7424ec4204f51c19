import { html, nothing } from "lit";
import { commands } from "../commands.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, laneLink } from "./controls.js";
import { counted, fixed, shortfall } from "./format.js";

export function routePanel({ routing }: OpenMap, { run, settings }: Desk) {
  const { isPicking, from, to, route } = routing;
  if (!isPicking && !route) return nothing;
  const lanes = route || from === undefined ? routing.lanes : [from];
  const count = counted(lanes.length, "lane");
  let summary = from === undefined ? "Pick the lane to start on." : "Pick the lane to end on.";
  if (route?.nearest) {
    const { length, gap } = route.nearest;
    summary = `No route to ${to ?? ""}. The nearest way runs ${fixed(length, 1)} m over ${count}, and ${shortfall(gap)}.`;
  } else if (route) {
    summary = `${fixed(route.length ?? 0, 1)} m over ${count}`;
  }
  return html`<section class="panel card route" aria-label="Route">
    <header>
      <p role="status">${summary}</p>
      ${route ? commandButton(run, commands.plots, "plots", "Plots", settings.showsPlots) : nothing}
      ${route ? commandButton(run, commands.fitRoute, "fit", "Zoom to the route") : nothing}
      ${commandButton(run, commands.clearRoute, "close", "Clear the route")}
    </header>
    ${lanes.length > 0 ? html`<p class="lanes">${lanes.map((id) => laneLink(run, id))}</p>` : nothing}
  </section>`;
}
