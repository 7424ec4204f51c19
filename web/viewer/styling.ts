import { untracked } from "@preact/signals-core";
import type { Colouring, Legend } from "../engine/protocol.js";
import type { View } from "../generated/view-webgpu.js";
import { toggled } from "../util/collections.js";
import { LatestOnly } from "../util/latest-only.js";
import { reactive, Revision } from "../util/reactive.js";
import type { Connection } from "./connection.js";
import { SCENERY, type Settings } from "./settings.js";

/** The mesh may be this many pixels from the true surface. */
const DETAIL_PIXELS: Record<Settings["detail"], number> = { coarse: 4, normal: 0.5, finest: 0 };

/** Lists items by id. The object is replaced on every change. */
export interface Visibility {
  hidden: string[];
  /** If any items are isolated, nothing else is shown. */
  isolated: string[];
}

/** Applies the chosen layers, colours, detail and visibility to a map's view. */
export class Styling {
  @reactive accessor visibility: Visibility = { hidden: [], isolated: [] };
  @reactive accessor colourLegend: Legend | undefined;
  @reactive private accessor imposed: Partial<Record<"table" | "changes" | "overlay", Colouring>> = {};
  @reactive accessor layerLegends: Legend[] = [];
  /** Changes once the worker knows what is hidden, which alters its answers. */
  readonly shownRevision = new Revision();

  readonly #connection: Connection;
  readonly #view: View;
  readonly #showing = new LatestOnly();
  readonly #colouring = new LatestOnly();
  /** This starts at a new map's defaults, so that the first picture waits for no answer. */
  #applied: { layers: string; visibility: Visibility; colouring: Colouring | string; detail?: Settings["detail"] } = {
    layers: Object.keys(SCENERY).join(),
    visibility: this.visibility,
    colouring: "none",
  };

  constructor(connection: Connection, view: View) {
    this.#connection = connection;
    this.#view = view;
  }

  get isBusy(): boolean {
    return this.#showing.isBusy || this.#colouring.isBusy;
  }

  get #imposedColouring(): Colouring | undefined {
    return this.imposed.table ?? this.imposed.changes ?? this.imposed.overlay;
  }

  /** A feature's colours take the place of the chosen ones, until it takes them back. */
  impose(feature: "table" | "changes" | "overlay", colouring: Colouring | undefined): void {
    this.imposed = { ...untracked(() => this.imposed), [feature]: colouring };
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
    const colouring = this.#imposedColouring ?? [colourBy, ...(colourRange ?? [])].join();
    this.#applied = { layers: layers.join(), visibility, colouring, detail };
    if (detail !== before.detail) this.#view.setDetail(DETAIL_PIXELS[detail]);
    if (colouring !== before.colouring) void this.#colouring.run(() => this.#colour(colourBy, colourRange));
    if (layers.join() === before.layers && visibility === before.visibility) return;
    this.#view.setLayers(layers);
    void this.#showing.run(() => this.#show(layers, visibility));
  }

  async #show(layers: Settings["layers"], { hidden, isolated }: Visibility): Promise<void> {
    const connection = this.#connection;
    const shown = await connection.engine.ask("show", layers, hidden, isolated);
    if (!shown || connection.isGone) return;
    this.#view.setPresences(connection.graphics.screen, shown.presences);
    this.layerLegends = shown.legends;
    this.shownRevision.bump();
  }

  async #colour(by: Settings["colourBy"], range: Settings["colourRange"]): Promise<void> {
    const connection = this.#connection;
    const colouring =
      this.#imposedColouring ?? (by === "none" ? null : await connection.engine.ask("colouring", by, range));
    if (connection.isGone) return;
    this.#view.setColouring(
      connection.graphics.screen,
      colouring ? new Uint32Array(colouring.colours.buffer) : undefined,
    );
    this.colourLegend = colouring?.legend;
  }
}
