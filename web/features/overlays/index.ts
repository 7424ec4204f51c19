// Lays a user's recordings over the map. All that shows them is fetched when the first one is dropped.

import { isCompanion } from "../../engine/files.js";
import { reactive } from "../../util/reactive.js";
import { type FoundOverlays, registerFeature } from "../../viewer/feature.js";
import type { Point } from "../../viewer/gestures.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import type { OverlaysWithPanels } from "./overlay-panels.js";

/** A file with such a name is not looked into, so that opening a map fetches nothing more. */
const NEVER_AN_OVERLAY = /\.(xodr|osm|xml|zip|html?|gl(b|tf))(\.gz)?$/i;
const VECTOR_MAP = /^point\.csv$/i;

class OverlayState implements MapState {
  @reactive accessor overlays: OverlaysWithPanels | undefined;

  constructor(private readonly map: OpenMap) {}

  get isBusy(): boolean {
    return this.overlays?.isBusy ?? false;
  }

  onFrame(seconds: number): boolean {
    return this.overlays?.advance(seconds) ?? false;
  }

  onClick(point: Point): Promise<void> | undefined {
    return this.overlays?.click(point);
  }

  copyFrom(old: OpenMap): void {
    this.overlays = stateOf(old).overlays?.copyFor(this.map);
  }
}

const stateOf: (map: OpenMap) => OverlayState = mapState((map) => new OverlayState(map));

async function findOverlays(files: File[], candidates: File[]): Promise<FoundOverlays> {
  const { OverlaysWithPanels, sortFiles } = await import("./overlay-panels.js").catch((cause: unknown) => {
    throw new Error("a part of the viewer could not be fetched", { cause });
  });
  const { mapFiles, recordings } = await sortFiles(files, candidates);
  return {
    mapFiles,
    show(map) {
      for (const file of recordings) (stateOf(map).overlays ??= new OverlaysWithPanels(map)).add(file);
    },
  };
}

registerFeature({
  parts: [
    { place: "left", order: 40, render: (map) => stateOf(map).overlays?.panels.card() },
    { place: "grid", order: 15, render: (map) => stateOf(map).overlays?.panels.track() },
    { place: "foot", order: 25, render: (map) => stateOf(map).overlays?.panels.timeline() },
    { place: "marks", order: 40, render: (map) => stateOf(map).overlays?.panels.marks() },
  ],
  commandForKey: (event, map) => stateOf(map).overlays?.commandFor(event),
  findOverlays(files) {
    const candidates = files.filter(({ name }) => !NEVER_AN_OVERLAY.test(name) && !isCompanion(name));
    const isVectorMap = files.some(({ name }) => VECTOR_MAP.test(name)) && files.length > 1;
    return candidates.length > 0 && !isVectorMap ? findOverlays(files, candidates) : undefined;
  },
});
