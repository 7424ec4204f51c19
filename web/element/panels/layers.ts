import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { LabelKind } from "../../generated/LabelKind.js";
import type { Layer } from "../../generated/Layer.js";
import { commands } from "../commands.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { COLOURINGS, DETAILS, GUIDES, keysOf, LABELS, SCENERY, type Settings, THEMES, toggled } from "../settings.js";
import { checkbox, chip, chooser } from "./controls.js";
import { amount } from "./format.js";

/** An end that is put beyond the other takes that along. */
function rangeFields({ styling: { colourLegend } }: OpenMap, desk: Desk) {
  const { colourBy, colourRange } = desk.settings;
  if (!colourLegend?.range) return nothing;
  const [[low, high], isRatio] = [colourRange ?? colourLegend.range, colourBy === "radius"];
  const field = (label: string, value: number, range: (typed: number) => [number, number]) => {
    const change = ({ target }: { target: HTMLInputElement }) => {
      if (target.reportValidity()) desk.change({ colourBy, colourRange: range(target.valueAsNumber) });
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
    desk.change({ colourRange: null });
  };
  return html`<div class="colour-range">
    ${field("Scale from", low, (typed) => [typed, typed < high ? high : apart(typed, 1)])} to
    ${field("Scale to", high, (typed) => [typed > low ? low : apart(typed, -1), typed])}
    ${chip("Auto", colourRange === null, reset)}
  </div>`;
}

function panel(map: OpenMap, desk: Desk) {
  const { settings, shelf } = desk;
  const set =
    <Key extends keyof Settings>(key: Key) =>
    (value: Settings[Key]) => {
      desk.change({ [key]: value });
    };
  const switches = <Name extends Layer>(caption: string, titles: Record<Name, string>) => {
    const one = (layer: Name) =>
      checkbox(titles[layer], settings.layers.includes(layer), () => {
        desk.change({ layers: toggled(desk.settings.layers, layer) });
      });
    return html`<div class="prose switches" role="group" aria-label=${caption}>
      <p class="caption">${caption}</p>
      ${keysOf(titles).map(one)}
    </div>`;
  };
  const labelChip = (kind: LabelKind) =>
    chip(LABELS[kind], settings.showsLabels && settings.labels.includes(kind), () => {
      desk.change({ showsLabels: true, labels: settings.showsLabels ? toggled(settings.labels, kind) : [kind] });
    });
  const colour = (colourBy: Settings["colourBy"]) => {
    desk.change({ colourBy, colourRange: null });
  };
  const layTemporary = (hasTemporaryLanes: boolean) => {
    void shelf.reopen({ hasTemporaryLanes }, true);
  };
  const temporary = checkbox("Temporary lanes", map.request.hasTemporaryLanes, layTemporary);
  return html`<div class="facts">
    <div class="prose">
      ${chooser("Colour by", COLOURINGS, settings.colourBy, colour)} ${rangeFields(map, desk)}
      ${map.offersTemporaryLanes ? temporary : nothing}
    </div>
    ${switches("Scene", SCENERY)} ${switches("Guides", GUIDES)}
    <div class="prose">
      ${checkbox("Labels", settings.showsLabels, set("showsLabels"))}
      <div class="chips" role="group" aria-label="Labels of">${keysOf(LABELS).map(labelChip)}</div>
    </div>
    <div class="prose">
      ${chooser("Mesh detail", DETAILS, settings.detail, set("detail"))}
      ${chooser("Theme", THEMES, settings.theme, set("theme"))}
    </div>
  </div>`;
}

export const layersPanel = (map: OpenMap, desk: Desk) =>
  guard([map, desk.settings, map.styling.colourLegend, desk.shelf.loading === undefined], () => panel(map, desk));

/** So that nothing stays hidden unnoticed. */
export function visibilityPanel({ styling: { visibility } }: OpenMap, { run }: Desk) {
  const { hidden, isolated } = visibility;
  if (hidden.length + isolated.length === 0) return nothing;
  const named = (ids: string[]) => (ids.length === 1 ? ids.join() : `${amount(ids.length)} items`);
  const states = [isolated.length > 0 && `Only ${named(isolated)}`, hidden.length > 0 && `${named(hidden)} hidden`];
  const showAll = () => {
    run(commands.showAll);
  };
  return html`<section class="panel card" aria-label="Hidden">
    <header>
      <p role="status">${states.filter(Boolean).join("; ")}</p>
      <button class="link" title="Show all (U)" @click=${showAll}>Show all</button>
    </header>
  </section>`;
}
