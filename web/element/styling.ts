import type { Legend } from "../generated/Legend.js";
import type { View } from "../generated/view-webgpu.js";
import type { Connection } from "./connection.js";
import { LatestOnly } from "./latest-only.js";
import { SCENERY, type Settings, toggled } from "./settings.js";

/** How far the mesh may be from the true surface, in pixels. */
const DETAIL_PIXELS: Record<Settings["detail"], number> = { coarse: 4, normal: 0.5, finest: 0 };

/** Items by name. Replaced on every change. */
export interface Visibility {
  hidden: string[];
  /** Where there are any, nothing else is shown. */
  isolated: string[];
}

/** Keeps a map's view to the chosen layers, colours and detail, and to what is hidden. */
export class Styling {
  visibility: Visibility = { hidden: [], isolated: [] };
  colourLegend: Legend | undefined;
  layerLegends: Legend[] = [];

  readonly #connection: Connection;
  readonly #view: View;
  readonly #onShown: () => void;
  readonly #showing = new LatestOnly();
  readonly #colouring = new LatestOnly();
  /** Starts as a new map is, so that its first picture waits for no answer. */
  #applied: { layers: string; visibility: Visibility; colouring: string; detail?: Settings["detail"] } = {
    layers: Object.keys(SCENERY).join(),
    visibility: this.visibility,
    colouring: "none",
  };

  /** `onShown` is called once the worker knows what is hidden. */
  constructor(connection: Connection, view: View, onShown: () => void) {
    this.#connection = connection;
    this.#view = view;
    this.#onShown = onShown;
  }

  get isBusy(): boolean {
    return this.#showing.isBusy || this.#colouring.isBusy;
  }

  toggleHidden(id: string): void {
    const { hidden, isolated } = this.visibility;
    this.visibility = { hidden: toggled(hidden, id), isolated: isolated.filter((other) => other !== id) };
  }

  toggleIsolated(id: string): void {
    const { hidden, isolated } = this.visibility;
    this.visibility = { hidden: hidden.filter((other) => other !== id), isolated: toggled(isolated, id) };
  }

  showAll(): void {
    this.visibility = { hidden: [], isolated: [] };
  }

  follow({ layers, colourBy, colourRange, detail }: Settings): void {
    const { visibility } = this;
    const before = this.#applied;
    const { onRedraw } = this.#connection.listener;
    const colouring = [colourBy, ...(colourRange ?? [])].join();
    this.#applied = { layers: layers.join(), visibility, colouring, detail };
    if (detail !== before.detail) this.#view.setDetail(DETAIL_PIXELS[detail]);
    if (colouring !== before.colouring)
      void this.#colouring.run(() => this.#colour(colourBy, colourRange)).then(onRedraw);
    if (layers.join() === before.layers && visibility === before.visibility) return;
    this.#view.setLayers(layers);
    void this.#showing.run(() => this.#show(layers, visibility)).then(onRedraw);
  }

  async #show(layers: Settings["layers"], { hidden, isolated }: Visibility): Promise<void> {
    const connection = this.#connection;
    const shown = await connection.ask((remote) => remote.show(layers, hidden, isolated));
    if (!shown || connection.isGone) return;
    this.#view.setPresences(connection.graphics.screen, shown.presences);
    this.layerLegends = shown.legends;
    this.#onShown();
  }

  async #colour(by: Settings["colourBy"], range: Settings["colourRange"]): Promise<void> {
    const connection = this.#connection;
    const colouring = by === "none" ? null : await connection.ask((remote) => remote.colouring(by, range));
    if (connection.isGone) return;
    this.#view.setColouring(connection.graphics.screen, colouring?.colours);
    this.colourLegend = colouring?.legend;
  }
}
