import type { Label } from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import type { Point } from "../../viewer/gestures.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";

/** Holds the ids that are written on the map. They move with it at once, while the worker chooses a new set. */
export class Labels implements MapState {
  @reactive accessor placed: Label[] = [];

  readonly #placing = new LatestOnly();
  #asked = "";

  constructor(private readonly map: OpenMap) {}

  get isBusy(): boolean {
    return this.#placing.isBusy;
  }

  onDraw(size: Point): void {
    const { view, ui, styling, connection } = this.map;
    const kinds = ui.settings.showsLabels ? ui.settings.labels : [];
    const viewport = [...view.camera, size.x, size.y];
    const asked = kinds.length > 0 ? [...viewport, ...kinds, styling.shownRevision.read()].join() : "";
    if (asked === this.#asked) return;
    this.#asked = asked;
    void this.#placing.run(async () => {
      this.placed = (kinds.length > 0 ? await connection.engine.ask("labels", viewport, kinds) : null) ?? [];
    });
  }
}

export const labelsOf = mapState((map) => new Labels(map));
