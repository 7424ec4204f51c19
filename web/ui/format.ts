/** Curves gentler than this radius, in metres, are rounding noise on a straight. */
const STRAIGHT_RADIUS = 1e6;

/** A value that rounds to zero has no sign. */
export function fixed(value: number, digits: number): string {
  return Number.isFinite(value) ? value.toFixed(digits).replace(/^-(?=[0.]+$)/, "") : "undefined";
}

export const metres = (value: number) => `${fixed(value, 3)} m`;
export const degrees = (radians: number) => `${fixed((radians * 180) / Math.PI, 2)}°`;
export const kilometresPerHour = (speed: number) => `${fixed(speed * 3.6, 0)} km/h`;

export const amount = (count: number) => count.toLocaleString("en");
/** Describes how a way ends that does not reach its goal. */
export const shortfall = (gap: number) =>
  gap < 0.05 ? "ends at the goal, with no link onto it" : `ends ${fixed(gap, 1)} m short`;

export const counted = (count: number, noun: string) => `${amount(count)} ${noun}${count === 1 ? "" : "s"}`;

export function radius(curvature: number): string {
  if (Math.abs(curvature) < 1 / STRAIGHT_RADIUS) return "straight";
  return `${fixed(1 / Math.abs(curvature), 2)} m ${curvature > 0 ? "left" : "right"}`;
}

/** Returns the greatest of 1, 2, 5, 10 and so on that is no more than a value. */
export function roundDown(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([5, 2].find((step) => step * decade <= value) ?? 1);
}

/**
 * Builds text for the `style` property. A strict Content-Security-Policy refuses the attribute that Lit's `styleMap`
 * sets.
 */
export const cssText = (style: Record<string, string | number | undefined>) =>
  Object.entries(style)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${String(value)}`)
    .join("; ");

/** Takes metres to the left of a lane's centre. */
export function fromCentre(offset: number): string {
  const size = fixed(Math.abs(offset), 2);
  return Number(size) === 0 ? "on the centre" : `${size} m ${offset > 0 ? "left" : "right"} of the centre`;
}
