import { html, nothing, render } from "lit/html.js";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import { schedule, Tracker } from "../util/reactive.js";
import { features, type Part, partsIn, type PlaceName } from "./feature.js";
import type { OpenMap } from "./open-map.js";
import { commandForKey, needsOnlyView } from "./shortcuts.js";
import type { Viewer } from "./viewer.js";

const LABEL =
  "Road map. Arrows pan, with Shift they orbit, plus and minus zoom, Enter selects the lane in the middle, question mark lists all keys.";

/** Holds a part's last output, until state that the part read has changed. */
class RenderedPart {
  #content: unknown;
  #isStale = true;
  #map: OpenMap | undefined;
  readonly #tracker: Tracker;

  constructor(
    private readonly part: Part,
    onStale: () => void,
  ) {
    this.#tracker = new Tracker(() => {
      this.#isStale = true;
      onStale();
    });
  }

  content(map: OpenMap | undefined, viewer: Viewer): unknown {
    if (this.#isStale || map !== this.#map) {
      [this.#isStale, this.#map] = [false, map];
      this.#tracker.run(() => {
        this.#content = this.part.renderAlways?.(viewer) ?? (map && this.part.render?.(map, viewer));
      });
    }
    return this.#content;
  }
}

/** Lays the features' parts out on one grid over the canvas, so that no panel can cover another. */
export class Screen {
  readonly #places = new Map<PlaceName, RenderedPart[]>();
  readonly #scheduleUpdate = () => {
    schedule(this.#update);
  };
  readonly #tracker = new Tracker(this.#scheduleUpdate);

  constructor(private readonly viewer: Viewer) {
    viewer.canvas.tabIndex = 0;
    viewer.canvas.setAttribute("role", "application");
    viewer.canvas.setAttribute("aria-label", LABEL);
    this.#update();
  }

  readonly #update = (): void => {
    const { viewer } = this;
    const { canvas, ui } = viewer;
    this.#tracker.run(() => {
      const [map, focused] = [viewer.maps.shown, ui.root.activeElement];
      canvas.className = map?.tool?.click ? "aiming" : map?.selection.hovered ? "on-lane" : "";
      canvas.setAttribute("aria-busy", String(viewer.isBusy));
      render(this.#frame(map), ui.root);
      // Keys would stop working once a panel has closed over its own button.
      if (focused && !focused.isConnected) canvas.focus({ preventScroll: true });
      if (map) for (const feature of features) feature.afterRender?.(map);
      viewer.painter?.allowForPanels();
    });
  };

  #contents(place: PlaceName, map: OpenMap | undefined): unknown[] {
    const parts = this.#places.get(place) ?? partsIn(place).map((part) => new RenderedPart(part, this.#scheduleUpdate));
    this.#places.set(place, parts);
    return parts.map((part) => part.content(map, this.viewer));
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const { viewer } = this;
    const [map, isOnMap] = [viewer.maps.shown, event.target === viewer.canvas];
    const taken =
      map && isOnMap ? features.map((feature) => feature.commandForKey?.(event, map)).find(Boolean) : undefined;
    const command = taken ?? commandForKey(event, isOnMap);
    const { preview } = viewer.maps;
    if (!command || (preview && !needsOnlyView(command))) return;
    event.preventDefault();
    // The page may have a use of its own for the key.
    event.stopPropagation();
    if (map) command(map, viewer);
    else if (preview && needsOnlyView(command)) command(preview);
  };

  #frame(map: OpenMap | undefined) {
    const { ui, canvas } = this.viewer;
    const once = (content: unknown) => guard([content], () => content);
    const place = (name: PlaceName) => this.#contents(name, map).map(once);
    // There is room for only one pane below the map.
    const below = this.#contents("below", map).find((content) => content !== undefined && content !== nothing);
    const classes = {
      chrome: true,
      embedded: !ui.isApp,
      [`controls-${ui.isBare ? "none" : ui.controls}`]: true,
      unfolded: ui.isUnfolded,
    };
    return html`<div class="frame ${ui.settings.theme} ${ui.isApp ? "" : "embedded-frame"}" @keydown=${this.#onKey}>
      <div class="stage">
        ${canvas}
        <div class="marks" aria-hidden="true">${place("marks")}</div>
        ${place("overlay")}
        <div class=${classMap(classes)}>
          <div class="bar">${place("bar")}</div>
          <div class="left">${place("left")}</div>
          <div class="middle">${place("middle")}<slot name="internal-hint"></slot></div>
          ${place("grid")}
          <div class="foot">${place("foot")}</div>
          ${place("dialogs")}
        </div>
        ${place("centre")}
      </div>
      ${ui.isBare ? nothing : once(below)}
    </div>`;
  }
}
