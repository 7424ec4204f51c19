type Cover = [left: number, top: number, right: number, bottom: number];

/**
 * How far the large panels reach in from each edge of a canvas. Each counts against one edge, chosen to leave the most
 * room, which makes it a column on a desktop and a sheet on a phone.
 */
export function measureCover(canvas: Element, panels: Element[]): Cover {
  const whole = canvas.getBoundingClientRect();
  let covers: Cover[] = [[0, 0, 0, 0]];
  for (const panel of panels) {
    const { left, top, right, bottom, width } = panel.getBoundingClientRect();
    if (width === 0) continue;
    const reaches = [right - whole.left, bottom - whole.top, whole.right - left, whole.bottom - top];
    covers = covers.flatMap((cover) =>
      reaches.map((reach, edge) => cover.with(edge, Math.max(cover[edge] ?? 0, reach)) as Cover),
    );
  }
  const room = ([left, top, right, bottom]: Cover) =>
    Math.max(whole.width - left - right, 0) * Math.max(whole.height - top - bottom, 0);
  const cover = covers.reduce((best, other) => (room(other) > room(best) ? other : best));
  // The margin of a fit clears the top bar, but not once a sheet has taken some of the height.
  const bar = cover[3] > 0 ? canvas.parentElement?.querySelector(".bar") : null;
  if (bar) cover[1] = Math.max(cover[1], bar.getBoundingClientRect().bottom - whole.top);
  return cover;
}
