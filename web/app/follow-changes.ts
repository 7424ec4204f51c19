import type { Viewer } from "../element/viewer.js";
import type { Origin } from "./origin.js";

const WATCH_MS = 1000;

/** Reads the map on screen again whenever its files change. `origin` gives nothing while the map must be left alone. */
export async function followChanges(
  viewer: Viewer,
  origin: () => Origin | undefined,
  onRead: (origin: Origin) => Promise<void>,
): Promise<never> {
  const { desk } = viewer;
  for (let told: string | undefined; ;) {
    await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
    const watched = origin();
    if (!watched || document.hidden) continue;
    const change = await watched.watch?.change();
    if (watched !== origin()) continue;
    const [map, fault] = [desk.shelf.current, watched.watch?.fault];
    if (!fault) desk.retract("watch");
    else if (fault !== told && map)
      desk.tell({ message: `Changes to the map are not followed: ${fault}.`, isError: false, subjects: ["watch"] });
    told = fault;
    if (!change) continue;
    change.accept();
    const opening = { isFromLink: true, ...(map && { options: map.request, keepsScene: true }) };
    const [{ status }] = await Promise.allSettled([viewer.load(change.sources, {}, opening)]);
    if (status === "rejected") continue;
    desk.flash("The map has changed, and was read again");
    if (desk.shelf.current?.lineage === (map ?? desk.shelf.current)?.lineage) await onRead(watched);
  }
}
