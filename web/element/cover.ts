export type Cover = [left: number, top: number, right: number, bottom: number];

/**
 * How far the large panels reach in from each edge of a canvas. Each counts against the edge at which it costs the
 * least room, which makes a column on a desk and a sheet on a phone.
 */
export function measureCover(canvas: Element, panels: Element[]): Cover {
  const whole = canvas.getBoundingClientRect();
  const cover: Cover = [0, 0, 0, 0];
  for (const panel of panels) {
    const { left, top, right, bottom, width } = panel.getBoundingClientRect();
    if (width === 0) continue;
    const reaches = [right - whole.left, bottom - whole.top, whole.right - left, whole.bottom - top];
    const costs = reaches.map((reach, edge) => reach / (edge % 2 === 0 ? whole.width : whole.height));
    const edge = costs.indexOf(Math.min(...costs));
    cover[edge] = Math.max(cover[edge] ?? 0, reaches[edge] ?? 0);
  }
  // The margin of a fit clears the top bar, but not once a sheet has taken some of the height.
  const bar = cover[3] > 0 ? canvas.parentElement?.querySelector(".bar") : null;
  if (bar) cover[1] = Math.max(cover[1], bar.getBoundingClientRect().bottom - whole.top);
  return cover;
}
