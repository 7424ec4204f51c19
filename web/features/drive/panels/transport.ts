import { html, nothing } from "lit/html.js";
import type { CarStatus } from "../../../engine/protocol.js";
import { iconButton } from "../../../ui/controls.js";
import { fixed, kilometresPerHour, shortfall } from "../../../ui/format.js";
import { timelineControls } from "../../../ui/timeline.js";
import { commandButton, itemLink } from "../../../viewer/controls.js";
import type { OpenMap } from "../../../viewer/open-map.js";
import { type Routing, routingOf } from "../../route/routing.js";
import type { Driving } from "../driving.js";

/** These commands have keys or a menu item, which work before this module is fetched. */
export type TransportCommands = Record<"toggleFollow" | "toggleManual" | "turnOff", (map: OpenMap) => unknown>;

const RATES = [0.25, 0.5, 1, 2, 4, 8];

function carLane(car: CarStatus | null, isManual: boolean, map: OpenMap) {
  if (!car?.lane) return html`<span class="quiet">${car ? "Off the lanes" : "Waiting for a gap"}</span>`;
  const [lane, s, t] = car.lane;
  const more = isManual ? `s ${fixed(s, 1)}\u2002t ${fixed(t, 2)}` : car.roadName;
  return html`${itemLink(map, lane)} <span class="quiet">${more}</span>`;
}

function arrival({ route, to = "" }: Routing): string {
  return route?.nearest ? `No route to ${to}. The way ${shortfall(route.nearest.gap)}.` : "Arrived.";
}

export function transport(driving: Driving, commands: TransportCommands) {
  const { map, now, hasCar, pedals, car } = driving;
  if (!hasCar && !map.isEmpty && car.isWanted)
    return html`<p class="panel transport quiet">This map has no lane for a car.</p>`;
  if (!now) return nothing;
  const stop = now.car?.stopReason ?? (now.car?.hasArrived ? arrival(routingOf(map)) : nothing);
  return html`<section class="panel timeline transport ${pedals.isOn ? "manual" : ""}" aria-label="Car">
    <p class="stop-reason" role="status">${stop}</p>
    ${timelineControls(driving.timeline, `${fixed(driving.timeline.time, 2)} s`, RATES)}
    ${commandButton(map, commands.toggleFollow, "follow", "Follow the car", map.isFollowing)}
    ${iconButton("restart", "Restart the drive", () => void driving.restart())}
    ${commandButton(map, commands.toggleManual, "wheel", "Drive with the arrow keys", pedals.isOn)}
    <span class="speed">${kilometresPerHour(now.car?.speed ?? 0)}</span>
    <span class="car-lane">${carLane(now.car, pedals.isOn, map)}</span>
    ${commandButton(map, commands.turnOff, "close", "Turn the car off")}
  </section>`;
}
