// Lays a user's own data over the map. All that shows it is fetched when the first overlay comes.

import { html, nothing } from "lit/html.js";
import { IS_SAVED_PAGE } from "../../assets.js";
import { isMapName, isMapTable } from "../../io/map-names.js";
import type { Options } from "../../io/option-names.js";
import { reactive } from "../../util/reactive.js";
import { sourcesFrom } from "../../viewer/arguments.js";
import { type FoundOverlays, registerFeature } from "../../viewer/feature.js";
import type { Point } from "../../viewer/gestures.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import type { ViewOptions } from "../../viewer/options.js";
import type { OverlaysWithPanels } from "./overlay-panels.js";

/** A file with such a name, or with that of a map, is not looked into, so that opening a map fetches nothing more. */
const NEVER_AN_OVERLAY = /\.((?<!\.aux\.)xml|zip|html?|gl(b|tf)|ya?ml|toml)(\.gz)?$/i;

const fetchCode = () =>
  import("./overlay-panels.js").catch((cause: unknown) => {
    throw new Error("a part of the viewer could not be fetched", { cause });
  });

class OverlayState implements MapState {
  @reactive accessor overlays: OverlaysWithPanels | undefined;

  constructor(private readonly map: OpenMap) {}

  get isBusy(): boolean {
    return this.overlays?.isBusy ?? false;
  }

  get options(): Options {
    return this.overlays?.options ?? {};
  }

  get sharedOverlays() {
    return this.overlays?.shared;
  }

  async load(): Promise<OverlaysWithPanels> {
    const { OverlaysWithPanels } = await fetchCode();
    return (this.overlays ??= new OverlaysWithPanels(this.map));
  }

  applyOptions(options: Partial<ViewOptions>) {
    if (!options.overlays && typeof options.time !== "number" && !this.overlays) return undefined;
    return this.load().then(
      (overlays) => void overlays.applyOptions(options),
      () => ({ subject: "overlays" as const, message: "The code for overlays could not be fetched." }),
    );
  }

  onFrame(seconds: number): boolean {
    return this.overlays?.recordings.advance(seconds) ?? false;
  }

  onDraw(size: Point): void {
    this.overlays?.resize(size);
  }

  onClick(point: Point) {
    return this.overlays?.recordings.click(point);
  }

  snap(point: Point) {
    return this.overlays?.snap(point);
  }

  onClose(): void {
    this.overlays?.close();
  }

  copyFrom(old: OpenMap): void {
    this.overlays = stateOf(old).overlays?.copyFor(this.map);
  }
}

const stateOf: (map: OpenMap) => OverlayState = mapState((map) => new OverlayState(map));

async function findOverlays(files: File[], candidates: File[]): Promise<FoundOverlays> {
  const { mapFiles, found } = await (await fetchCode()).sortFiles(files, candidates);
  return {
    mapFiles,
    async show(map) {
      if (found.length > 0) (await stateOf(map).load()).add(found);
    },
  };
}

function backgroundButton(map: OpenMap) {
  const ask = () =>
    stateOf(map)
      .load()
      .then(
        (overlays) => Object.assign(overlays, { isAskingForTiles: true, isFolded: false }),
        map.ui.reportUnfetched.bind(map.ui),
      );
  if (!map.isGeoreferenced || IS_SAVED_PAGE) return nothing;
  return html`<div class="prose">
    <p><button class="link" @click=${ask}>Add background tiles</button></p>
  </div>`;
}

registerFeature({
  parts: [
    { place: "left", order: 40, render: (map) => stateOf(map).overlays?.panels.card() },
    { place: "middle", order: 60, render: (map) => stateOf(map).overlays?.panels.consent() },
    { place: "overlay", order: 60, render: (map) => stateOf(map).overlays?.panels.attribution() },
    { place: "grid", order: 15, render: (map) => stateOf(map).overlays?.panels.track() },
    { place: "foot", order: 25, render: (map) => stateOf(map).overlays?.panels.timeline() },
    { place: "marks", order: 40, render: (map) => stateOf(map).overlays?.panels.marks() },
    { place: "layer-options", order: 90, render: backgroundButton },
  ],
  commandForKey: (event, map) => stateOf(map).overlays?.recordings.commandFor(event),
  findOverlays(files) {
    const names = files.map(({ name }) => name);
    const candidates = files.filter(
      ({ name }) => !NEVER_AN_OVERLAY.test(name) && !isMapName(name) && !(files.length > 1 && isMapTable(name, names)),
    );
    return candidates.length > 0 ? findOverlays(files, candidates) : undefined;
  },
  methods: (viewer) => ({
    async addOverlays(source) {
      const sources = sourcesFrom(source);
      await (await stateOf(await viewer.settled()).load()).addSources(sources);
    },
  }),
});
