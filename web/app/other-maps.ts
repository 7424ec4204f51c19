// The maps that are open behind the one on screen, kept for this tab so that a reload brings them back.

import type { Link } from "../share/link.js";
import { orNothing } from "./or-nothing.js";

const KEY = "roadlens.other-maps";
const VERSION = 1;

export interface OtherMap {
  name: string;
  link: Link;
}

export async function storeOtherMaps(maps: OtherMap[]): Promise<void> {
  const store = (maps: OtherMap[]) =>
    orNothing(() => {
      sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, maps }));
      return true;
    });
  // Where maps inside links take too much room, their names are still told.
  const withoutData = ({ name, link }: OtherMap) => ({ name, link: { ...link, data: link.data && "" } });
  if (!(await store(maps))) await store(maps.map(withoutData));
}

/** None where the user has come by a link, and so has left them. */
export async function otherMapsBeforeReload(): Promise<OtherMap[]> {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const stored = await orNothing(
    () => JSON.parse(sessionStorage.getItem(KEY) ?? "") as { version: number; maps: OtherMap[] },
  );
  return arrival?.type !== "navigate" && stored?.version === VERSION ? stored.maps : [];
}
