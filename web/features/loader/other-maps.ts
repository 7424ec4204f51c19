// Stores the maps that are open in the background for this tab, so that a reload brings them back.

import type { Link } from "../../io/link.js";
import { orNothing } from "../../util/or-nothing.js";
import { watch } from "../../util/reactive.js";
import { currentOptions } from "../../viewer/map-options.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import type { Source } from "./origin.js";

const KEY = "roadlens.other-maps";
const VERSION = 1;

interface OtherMap {
  name: string;
  link: Link;
}

async function storeOtherMaps(maps: OtherMap[]): Promise<void> {
  const store = (maps: OtherMap[]) =>
    orNothing(() => {
      sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, maps }));
      return true;
    });
  // If maps inside links take too much room, only their names are stored.
  const withoutData = ({ name, link }: OtherMap) => ({ name, link: { ...link, data: link.data && "" } });
  if (!(await store(maps))) await store(maps.map(withoutData));
}

/** Returns no maps if the user came by a link, and so has left them behind. */
async function otherMapsBeforeReload(): Promise<OtherMap[]> {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const stored = await orNothing(
    () => JSON.parse(sessionStorage.getItem(KEY) ?? "") as { version: number; maps: OtherMap[] },
  );
  return arrival?.type !== "navigate" && stored?.version === VERSION ? stored.maps : [];
}

export class OtherMaps {
  /** Is undefined until the maps from before a reload are open again. */
  #stored: OpenMap[] | undefined;

  constructor(
    private readonly viewer: Viewer,
    private readonly findSource: (map: OpenMap) => Source | undefined,
  ) {
    watch(() => {
      this.#store();
    });
  }

  get #all(): OpenMap[] {
    const { all, current } = this.viewer.maps;
    return all.filter((map) => map !== current);
  }

  #store(): void {
    const [before, all] = [this.#stored, this.#all];
    if (before && (all.length !== before.length || all.some((map, index) => map !== before[index]))) this.#write();
  }

  #write(): void {
    const described = (map: OpenMap) => {
      const source = this.findSource(map);
      return source ? [{ name: map.name, link: { ...source, options: currentOptions(map) } }] : [];
    };
    void storeOtherMaps((this.#stored = this.#all).flatMap(described));
  }

  async reopen(open: (link: Link) => Promise<void>): Promise<void> {
    const lost: string[] = [];
    for (const { name, link } of await otherMapsBeforeReload()) await open(link).catch(() => lost.push(name));
    const message = `${lost.join(", ")} could not be opened again after the reload.`;
    if (lost.length > 0) this.viewer.ui.notify({ message, isError: false });
    this.#write();
  }
}
