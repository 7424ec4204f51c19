import type { OpenMap } from "./open-map.js";

/** Selects an item at a position on it, and flies there. Returns false if a later selection won. */
export async function visit(
  { connection, selection, view }: OpenMap,
  item: string | null,
  position: [number, number, number] | null,
): Promise<boolean> {
  const near = item && position && connection.engine.ask("inspectNear", item, position);
  if (!(await (near ? selection.select(near) : selection.selectById(item)))) return false;
  if (position) view.flyTo(...position);
  return true;
}
