import { html, nothing } from "lit/html.js";
import { counted, fixed, shortfall } from "../../ui/format.js";
import { commandButton, itemLink } from "../../viewer/controls.js";
import { renderPlace } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { routingOf } from "./routing.js";

function fitRoute({ view }: OpenMap): void {
  view.fitRoute();
}

function clearRoute(map: OpenMap): void {
  routingOf(map).clear();
}

export function routePanel(map: OpenMap, viewer: Viewer) {
  const routing = routingOf(map);
  const { from, to, route } = routing;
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
      ${route ? renderPlace("route-actions", map, viewer) : nothing}
      ${route ? commandButton(map, fitRoute, "fit", "Zoom to the route") : nothing}
      ${commandButton(map, clearRoute, "close", "Clear the route")}
    </header>
    ${lanes.length > 0 ? html`<p class="lanes">${lanes.map((id) => itemLink(map, id))}</p>` : nothing}
  </section>`;
}
