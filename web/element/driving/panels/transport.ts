import { html, nothing } from "lit";
import type { CarStatus } from "../../../generated/CarStatus.js";
import { commands } from "../../commands.js";
import type { Desk } from "../../desk.js";
import { commandButton, laneLink, type Run } from "../../panels/controls.js";
import { fixed, kilometresPerHour, shortfall } from "../../panels/format.js";
import type { Routing } from "../../routing.js";
import type { Driving } from "../driving.js";

const RATES = [0.25, 0.5, 1, 2, 4, 8];

function whereabouts(car: CarStatus | null, isByHand: boolean, run: Run) {
  if (!car?.lane) return html`<span class="quiet">${car ? "Off the lanes" : "Waiting for a gap"}</span>`;
  const [lane, s, t] = car.lane;
  const more = isByHand ? `s ${fixed(s, 1)}\u2002t ${fixed(t, 2)}` : car.roadName;
  return html`${laneLink(run, lane)} <span class="quiet">${more}</span>`;
}

function arrival({ route, to = "" }: Routing): string {
  return route?.nearest ? `No route to ${to}. The way ${shortfall(route.nearest.gap)}.` : "Arrived.";
}

export function transport(driving: Driving, { run }: Desk) {
  const { map, now, rate, hasCar, pedals } = driving;
  if (!hasCar && !map.isEmpty && map.car.isWanted)
    return html`<p class="panel transport quiet">This map has no lane for a car.</p>`;
  if (!now) return nothing;
  const { isPaused } = map.car;
  const stop = now.car?.stopReason ?? (now.car?.hasArrived ? arrival(map.routing) : nothing);
  const setRate = ({ target }: { target: HTMLSelectElement }) => {
    run(() => (driving.rate = Number(target.value)));
  };
  return html`<section class="panel transport ${pedals.isOn ? "by-hand" : ""}" aria-label="Car">
    <p class="stop-reason" role="status">${stop}</p>
    ${commandButton(run, commands.pause, isPaused ? "play" : "pause", isPaused ? "Drive on" : "Pause")}
    ${commandButton(run, commands.step, "step", "One step")}
    ${commandButton(run, commands.restart, "restart", "Restart the drive")}
    <select aria-label="Playback speed" title="Playback speed" @change=${setRate}>
      ${RATES.map((each) => html`<option value=${each} .selected=${each === rate}>${each}×</option>`)}
    </select>
    ${commandButton(run, commands.follow, "follow", "Follow the car", map.isFollowing)}
    ${commandButton(run, commands.driveByHand, "wheel", "Drive with the arrow keys", pedals.isOn)}
    <span class="speed">${kilometresPerHour(now.car?.speed ?? 0)}</span>
    <span class="whereabouts">${whereabouts(now.car, pedals.isOn, run)}</span>
  </section>`;
}
