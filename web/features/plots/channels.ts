// Defines the plotted quantities, in the units that people use.

import type { Profile, Reading } from "../../engine/protocol.js";
import { fixed } from "../../ui/format.js";

export const CHANNELS = ["curvature", "width", "elevation", "slope", "banking", "speedLimit"] as const;

export type Channel = (typeof CHANNELS)[number];

interface Quantity {
  title: string;
  unit: string;
  digits: number;
  /** A plot spans at least this, so that rounding noise is a flat line. */
  minSpan: number;
  value: (reading: Reading) => number | null;
}

export const QUANTITIES: Record<Channel, Quantity> = {
  curvature: { title: "Curvature", unit: "/m", digits: 5, minSpan: 0.001, value: ({ curvature }) => curvature },
  width: { title: "Width", unit: "m", digits: 3, minSpan: 0.2, value: ({ width }) => width },
  elevation: { title: "Elevation", unit: "m", digits: 3, minSpan: 0.2, value: ({ position }) => position[2] },
  slope: { title: "Slope", unit: "%", digits: 2, minSpan: 1, value: ({ slope }) => slope * 100 },
  banking: { title: "Banking", unit: "°", digits: 2, minSpan: 1, value: ({ banking }) => (banking * 180) / Math.PI },
  speedLimit: {
    title: "Speed limit",
    unit: "km/h",
    digits: 0,
    minSpan: 20,
    value: ({ speedLimit }) => speedLimit && speedLimit * 3.6,
  },
};

export function readOut(channel: Channel, reading: Reading): string {
  const { value, digits, unit } = QUANTITIES[channel];
  const number = value(reading);
  return number === null ? "none" : `${fixed(number, digits)}${unit === "°" ? "" : " "}${unit}`;
}

/** A spreadsheet would run a name that starts like a formula. */
function quoted(text: string): string {
  const isFormula = /^\s*[=+\-@]/.test(text) && !/^-\d+r?$/.test(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** Writes metres, radians and m/s, as the command does. */
export function asCsv({ readings }: Profile): string {
  const header = "distance,id,s,x,y,z,heading,curvature,reference_curvature,width,slope,banking,speed_limit";
  const number = (value: number | null) => (Number.isFinite(value) ? String(Number(value?.toFixed(9))) : "");
  const row = (reading: Reading) => {
    const { at, id, s, position, heading, curvature, referenceCurvature, width, slope, banking, speedLimit } = reading;
    const values = [s, ...position, heading, curvature, referenceCurvature, width, slope, banking, speedLimit];
    return [number(at), quoted(id), ...values.map(number)].join();
  };
  return `${[header, ...readings.map(row)].join("\n")}\n`;
}
