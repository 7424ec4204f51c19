// Chooses how many points of a cloud are drawn, so that a slow device keeps up.

/** A frame may take about this long. */
const FRAME_MS = 50;
/** Every device gets this fraction of the most points, and starts with it. */
export const FIRST_FRACTION = 1 / 16;
const MAX_GROWTH = 4;

/**
 * Gives the fraction of the most points to draw next, after a frame that had the `drawn` fraction. It changes only by
 * a factor of two or more, so that it comes to rest.
 */
export function nextFraction(fraction: number, drawn: number, frameMs: number): number {
  const affordable = (drawn * FRAME_MS) / Math.max(frameMs, 1);
  if (frameMs > 2 * FRAME_MS) return Math.max(FIRST_FRACTION, Math.min(affordable, fraction));
  return affordable >= Math.min(2 * fraction, 1) ? Math.min(affordable, MAX_GROWTH * fraction, 1) : fraction;
}
