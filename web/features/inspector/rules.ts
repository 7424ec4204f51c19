// Builds the inspector's rows for a lane's traffic rules, each with its source.

import { html } from "lit/html.js";
import type { LaneSpot, LimitRule, RuleOrigin } from "../../engine/protocol.js";
import { kilometresPerHour } from "../../ui/format.js";
import { row } from "../../ui/table.js";
import { itemLink } from "../../viewer/controls.js";
import type { OpenMap } from "../../viewer/open-map.js";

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
  // A lane that is open to cars is open to carpools.
  const implied = hasAllVehicles ? MOTOR_VEHICLES : participants.includes("car") ? ["carpool"] : [];
  const rest = participants.filter((name) => !implied.includes(name)).map((name) => PLURALS[name] ?? name);
  return [...(hasAllVehicles ? ["motor vehicles"] : []), ...rest].join(", ") || "nobody";
}

function sourced(answer: string, { text, item, line }: RuleOrigin, map: OpenMap) {
  const source = item === null ? (line === null ? text : `${text}, line ${String(line)}`) : itemLink(map, item, text);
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

export function ruleRows(lane: LaneSpot, map: OpenMap) {
  const { rules } = lane;
  return [
    row("Open to", sourced(listed(rules.participants), rules.accessOrigin, map)),
    row("Traffic", sourced(direction(lane), rules.directionOrigin, map)),
    row("Speed limit", rules.limit ? sourced(limit(rules.limit), rules.limit.origin, map) : "not stated"),
    ...rules.otherLimits.map((other) =>
      row(`For ${listed(other.participants)}`, sourced(limit(other), other.origin, map)),
    ),
  ];
}
