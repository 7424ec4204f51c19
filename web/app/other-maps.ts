// The maps that are open behind the one on screen, kept for this tab so that a reload brings them back.

import type { Desk } from "../element/desk.js";
import type { OpenMap } from "../element/open-map.js";
import { viewOptions } from "../element/options.js";
import type { Link } from "../share/link.js";
import { orNothing } from "../or-nothing.js";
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
  // Where maps inside links take too much room, their names are still told.
  const withoutData = ({ name, link }: OtherMap) => ({ name, link: { ...link, data: link.data && "" } });
  if (!(await store(maps))) await store(maps.map(withoutData));
}

/** None where the user has come by a link, and so has left them. */
async function otherMapsBeforeReload(): Promise<OtherMap[]> {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const stored = await orNothing(
    () => JSON.parse(sessionStorage.getItem(KEY) ?? "") as { version: number; maps: OtherMap[] },
  );
  return arrival?.type !== "navigate" && stored?.version === VERSION ? stored.maps : [];
}

export class OtherMaps {
  /** Nothing until those from before a reload are back. */
  #stored: OpenMap[] | undefined;

  constructor(
    private readonly desk: Desk,
    private readonly sourceOf: (map: OpenMap) => Source | undefined,
  ) {}

  get #all(): OpenMap[] {
    const { maps, current } = this.desk.shelf;
    return maps.filter((map) => map !== current);
  }

  /** It is cheap where nothing has changed. */
  store(): void {
    const [before, all] = [this.#stored, this.#all];
    if (before && (all.length !== before.length || all.some((map, index) => map !== before[index]))) this.#write();
  }

  #write(): void {
    const described = (map: OpenMap) => {
      const source = this.sourceOf(map);
      return source ? [{ name: map.name, link: { ...source, options: viewOptions(map, this.desk) } }] : [];
    };
    void storeOtherMaps((this.#stored = this.#all).flatMap(described));
  }

  async reopen(open: (link: Link) => Promise<void>): Promise<void> {
    const lost: string[] = [];
    for (const { name, link } of await otherMapsBeforeReload()) await open(link).catch(() => lost.push(name));
    const message = `${lost.join(", ")} could not be opened again after the reload.`;
    if (lost.length > 0) this.desk.tell({ message, isError: false });
    this.#write();
  }
}
