import { html, nothing } from "lit/html.js";
import type { Variant } from "../../engine/protocol.js";
import type { Layer } from "../../engine/protocol.js";
import { checkbox, chip, chooser } from "../../ui/controls.js";
import { keysOf, toggled } from "../../util/collections.js";
import { renderPlace } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { COLOURINGS, DETAILS, GUIDES, SCENERY, type Settings, THEMES } from "../../viewer/settings.js";
import type { UiState } from "../../viewer/ui-state.js";
import type { Viewer } from "../../viewer/viewer.js";

/** If one end is set beyond the other, the other moves too. */
function rangeFields({ styling: { colourLegend } }: OpenMap, ui: UiState) {
  const { colourBy, colourRange } = ui.settings;
  if (!colourLegend?.range) return nothing;
  const [[low, high], isRatio] = [colourRange ?? colourLegend.range, colourBy === "radius"];
  const field = (label: string, value: number, range: (typed: number) => [number, number]) => {
    const change = ({ target }: { target: HTMLInputElement }) => {
      if (target.reportValidity()) ui.change({ colourBy, colourRange: range(target.valueAsNumber) });
    };
    const least = isRatio ? 0.001 : nothing;
    return html`<input
      type="number"
      aria-label=${label}
      required
      step="any"
      min=${least}
      .value=${String(value)}
      @change=${change}
    />`;
  };
  const apart = (end: number, sign: number) =>
    Number((isRatio ? end * 10 ** sign : end + sign * (high - low)).toPrecision(6));
  const reset = () => {
    ui.change({ colourRange: null });
  };
  return html`<div class="colour-range">
    ${field("Scale from", low, (typed) => [typed, typed < high ? high : apart(typed, 1)])} to
    ${field("Scale to", high, (typed) => [typed > low ? low : apart(typed, -1), typed])}
    ${chip("Auto", colourRange === null, reset)}
  </div>`;
}

export function layersPanel(map: OpenMap, viewer: Viewer) {
  const { ui, maps } = viewer;
  const { settings } = ui;
  const set =
    <Key extends keyof Settings>(key: Key) =>
    (value: Settings[Key]) => {
      ui.change({ [key]: value });
    };
  const switches = <Name extends Layer>(caption: string, titles: Record<Name, string>) => {
    const one = (layer: Name) =>
      checkbox(titles[layer], settings.layers.includes(layer), () => {
        ui.change({ layers: toggled(ui.settings.layers, layer) });
      });
    return html`<div class="prose switches" role="group" aria-label=${caption}>
      <p class="caption">${caption}</p>
      ${keysOf(titles).map(one)}
    </div>`;
  };
  const colour = (colourBy: Settings["colourBy"]) => {
    ui.change({ colourBy, colourRange: null });
  };
  const variant = ({ name, label }: Variant) => {
    const { variants } = maps.readingOptions;
    return checkbox(label, variants.includes(name), (isOn) => {
      const others = variants.filter((other) => other !== name);
      void maps.reopen({ variants: isOn ? [...others, name] : others }, true);
    });
  };
  return html`<div class="facts">
    <div class="prose">
      ${chooser("Colour by", COLOURINGS, settings.colourBy, colour)} ${rangeFields(map, ui)}
      ${map.variants.map(variant)}
    </div>
    ${switches("Scene", SCENERY)} ${switches("Guides", GUIDES)} ${renderPlace("layer-options", map, viewer)}
    <div class="prose">
      ${chooser("Mesh detail", DETAILS, settings.detail, set("detail"))}
      ${chooser("Theme", THEMES, settings.theme, set("theme"))}
    </div>
  </div>`;
}
