import type { Viewer } from "../../viewer/viewer.js";
import { pause } from "../../util/pause.js";
import type { Origin } from "./origin.js";

const WATCH_MS = 1000;

/**
 * Reads the map on screen again whenever its files change. `origin` returns nothing while the map must be left alone.
 */
export async function followChanges(
  viewer: Viewer,
  origin: () => Origin | undefined,
  onRead: (origin: Origin) => Promise<void>,
): Promise<never> {
  const { ui, maps } = viewer;
  for (let reported: string | undefined; ;) {
    await pause(WATCH_MS);
    const watched = origin();
    if (!watched || document.hidden) continue;
    const change = await watched.watch?.change();
    if (watched !== origin()) continue;
    const [map, fault] = [maps.current, watched.watch?.fault];
    if (!fault) ui.dismiss("watch");
    else if (fault !== reported && map)
      ui.notify({ message: `Changes to the map are not followed: ${fault}.`, isError: false, subjects: ["watch"] });
    reported = fault;
    if (!change) continue;
    const opening = { isFromLink: true, ...(map && { options: map.request, keepsView: true }) };
    const [{ status }] = await Promise.allSettled([viewer.load(change.sources, {}, opening)]);
    // Going to another map cancels the reading, which is then done when the user comes back.
    if (status === "fulfilled" || maps.current === map) change.accept();
    if (status === "rejected") continue;
    ui.showToast("The map has changed, and was read again");
    if (maps.current?.lineage === (map ?? maps.current)?.lineage) await onRead(watched);
  }
}
