// The inspector's rows on a lane's traffic rules, each with its source.

import { html } from "lit";
import type { LaneSpot } from "../../generated/LaneSpot.js";
import type { LimitRule } from "../../generated/LimitRule.js";
import type { RuleOrigin } from "../../generated/RuleOrigin.js";
import { laneLink, type Run } from "./controls.js";
import { kilometresPerHour } from "./format.js";
import { row } from "./table.js";

const PLURALS: Record<string, string> = {
  car: "cars",
  bus: "buses",
  carpool: "carpools",
  taxi: "taxis",
  truck: "trucks",
  motorcycle: "motorcycles",
  emergency: "emergency vehicles",
  rail: "rail vehicles",
  pedestrian: "pedestrians",
  bicycle: "bicycles",
};
const MOTOR_VEHICLES = ["car", "bus", "carpool", "taxi", "truck", "motorcycle", "emergency"];

function listed(participants: string[]) {
  const hasAllVehicles = MOTOR_VEHICLES.every((name) => participants.includes(name));
  // Whoever lets cars in lets carpools in.
  const implied = hasAllVehicles ? MOTOR_VEHICLES : participants.includes("car") ? ["carpool"] : [];
  const rest = participants.filter((name) => !implied.includes(name)).map((name) => PLURALS[name] ?? name);
  return [...(hasAllVehicles ? ["motor vehicles"] : []), ...rest].join(", ") || "nobody";
}

function sourced(answer: string, { text, item, line }: RuleOrigin, run: Run) {
  const source = item === null ? (line === null ? text : `${text}, line ${String(line)}`) : laneLink(run, item, text);
  return [html`${answer}<span class="quiet">, ${source}</span>`];
}

function limit({ speed, isAdvised }: LimitRule) {
  return speed === null ? "no limit" : `${kilometresPerHour(speed)}${isAdvised ? " advised" : ""}`;
}

function direction({ isTwoWay, road, runsWithS, rules }: LaneSpot) {
  if (isTwoWay) return "both ways";
  const oneWay = road ? `${runsWithS ? "with" : "against"} s` : "one way";
  return rules.twoWay.length > 0 ? `${oneWay}; ${listed(rules.twoWay)} both ways` : oneWay;
}

export function ruleRows(lane: LaneSpot, run: Run) {
  const { rules } = lane;
  return [
    row("Open to", sourced(listed(rules.participants), rules.accessOrigin, run)),
    row("Traffic", sourced(direction(lane), rules.directionOrigin, run)),
    row("Speed limit", rules.limit ? sourced(limit(rules.limit), rules.limit.origin, run) : "not stated"),
    ...rules.otherLimits.map((other) =>
      row(`For ${listed(other.participants)}`, sourced(limit(other), other.origin, run)),
    ),
  ];
}
