type Insets = [left: number, top: number, right: number, bottom: number];

/**
 * How far the large panels reach in from each edge of a canvas. Each counts against one edge, chosen to leave the most
 * room, which makes it a column on a desktop and a sheet on a phone.
 */
export function measureInsets(canvas: Element, panels: Element[]): Insets {
  const whole = canvas.getBoundingClientRect();
  let choices: Insets[] = [[0, 0, 0, 0]];
  for (const panel of panels) {
    const { left, top, right, bottom, width } = panel.getBoundingClientRect();
    if (width === 0) continue;
    const reaches = [right - whole.left, bottom - whole.top, whole.right - left, whole.bottom - top];
    choices = choices.flatMap((insets) =>
      reaches.map((reach, edge) => insets.with(edge, Math.max(insets[edge] ?? 0, reach)) as Insets),
    );
  }
  const room = ([left, top, right, bottom]: Insets) =>
    Math.max(whole.width - left - right, 0) * Math.max(whole.height - top - bottom, 0);
  const insets = choices.reduce((best, other) => (room(other) > room(best) ? other : best));
  // The margin of a fit clears the top bar, but not once a sheet has taken some of the height.
  const bar = insets[3] > 0 ? canvas.parentElement?.querySelector(".bar") : null;
  if (bar) insets[1] = Math.max(insets[1], bar.getBoundingClientRect().bottom - whole.top);
  return insets;
}
