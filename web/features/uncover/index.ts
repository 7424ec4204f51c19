// Moves the camera when a panel has come to cover the selection.

import { reactive } from "../../util/reactive.js";
import { registerFeature } from "../../viewer/feature.js";
import { pixelOf } from "../../viewer/marks.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import { clearance, clearPointNear } from "./clearance.js";

/** The selection's dot needs this many pixels around its middle. */
const MARGIN = 9;
const LASTING_PANELS = ".chrome .panel:not(.popup, .hovered, dialog)";

/** It acts only after the selection or a panel has changed, so the user can still pan the selection under a panel. */
class Uncovering implements MapState {
  @reactive accessor isBusy = false;

  readonly #sizes = new ResizeObserver(this.onSelect.bind(this));
  #observed: Element[] = [];

  constructor(private readonly map: OpenMap) {}

  onSelect(): undefined {
    this.isBusy = Boolean(this.map.selection.selected);
  }

  observePanels(): void {
    const now = [...this.map.ui.root.querySelectorAll(".stage, .covering, .bar, .foot")];
    for (const gone of this.#observed.filter((each) => !now.includes(each))) this.#sizes.unobserve(gone);
    for (const added of now.filter((each) => !this.#observed.includes(each))) this.#sizes.observe(added);
    this.#observed = now;
  }

  onFrame(): boolean {
    // Only the end of a flight shows where the selection will be.
    if (!this.isBusy || this.map.view.isFlying) return this.isBusy;
    this.isBusy = false;
    this.#uncover();
    return false;
  }

  onClose(): void {
    this.#sizes.disconnect();
  }

  #uncover(): void {
    const { selection, ui, view, isFollowing, tool, states } = this.map;
    // A view that an author has named by its items must keep those in sight.
    const isFramed = states.some(({ options }) => options?.view);
    const position =
      isFollowing || isFramed || tool || ui.find(".picturing") ? undefined : selection.selected?.position;
    const [pixel, area] = [position && pixelOf(view, position), ui.find(".stage")?.getBoundingClientRect()];
    if (!position || !pixel || !area) return;
    const at = { x: area.left + pixel.x, y: area.top + pixel.y };
    const boxes = Array.from(ui.root.querySelectorAll(LASTING_PANELS), (panel) => panel.getBoundingClientRect());
    const shown = boxes.filter(({ width }) => width > 0);
    const clear = clearance(at, [area]) === 0 && clearance(at, shown) < MARGIN && clearPointNear(at, area, shown);
    if (clear) view.bringTo(...position, clear.x - area.left, clear.y - area.top);
  }
}

const uncoveringOf = mapState((map) => new Uncovering(map));

registerFeature({
  afterRender(map) {
    uncoveringOf(map).observePanels();
  },
});
