/** Smaller specks come from smoothing the edges. */
const MIN_PIXELS = 6;

/** Returns the groups of pixels that touch, from left to right. Pixels are numbered column by column. */
function groups(pixels: number[], height: number) {
  const [left, found] = [new Set(pixels), [] as number[][]];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const pixel of group)
      group.push(...[-1, 1, -height, height].map((step) => pixel + step).filter((next) => left.delete(next)));
    if (group.length >= MIN_PIXELS) found.push(group);
  }
  return found;
}

/** Counts how many holes each shape in a box has, from left to right. The shapes must be clear of the box's sides. */
export function holesOfShapes(width: number, height: number, isInk: (x: number, y: number) => boolean) {
  const rows = Math.round(height);
  const all = Array.from({ length: Math.round(width) * rows }, (_, pixel) => pixel);
  const ink = all.filter((pixel) => isInk(Math.floor(pixel / rows), pixel % rows));
  return groups(ink, rows).map((pixels) => {
    const shape = new Set(pixels);
    const rest = all.filter((pixel) => !shape.has(pixel));
    return groups(rest, rows).length - 1;
  });
}
