import type { Summary } from "../../engine/protocol.js";
import { reactive } from "../../util/reactive.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import { clearTileCache, type CachedMap, cachedMaps } from "../../engine/tile-cache.js";

/** Holds what the Map tab shows beyond the map's `info`. */
export class MapFacts implements MapState {
  @reactive accessor summary: Summary | null = null;
  /** Lists the maps in the tile cache. */
  @reactive accessor cached: CachedMap[] = [];
  /** Is true once the user has closed the note on the map's coordinates. */
  @reactive accessor isIntroduced = false;

  #isMeasured = false;

  constructor(map: OpenMap) {
    map.watch(() => {
      if (map.ui.settings.tab !== "map") return;
      if (!this.#isMeasured) void this.#measure(map);
      if (map.ui.isApp && map.isFinished) void this.#listCached();
    });
  }

  async #measure({ connection }: OpenMap): Promise<void> {
    this.#isMeasured = true;
    this.summary = await connection.engine.ask("summary");
  }

  async #listCached(): Promise<void> {
    this.cached = await cachedMaps();
  }

  async clearCache(): Promise<void> {
    await clearTileCache();
    await this.#listCached();
  }

  copyFrom(old: OpenMap): void {
    this.isIntroduced = factsOf(old).isIntroduced;
  }
}

export const factsOf: (map: OpenMap) => MapFacts = mapState((map) => new MapFacts(map));
