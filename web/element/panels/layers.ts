import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import type { LabelKind } from "../../generated/LabelKind.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { LABEL_KINDS, type Settings, toggled } from "../settings.js";
import { checkbox, chip, chooser } from "./controls.js";

const LABELS: Record<LabelKind, string> = { road: "Roads", lane: "Lanes", junction: "Junctions", signal: "Signals" };
const THEMES: Record<Settings["theme"], string> = { system: "As the system", light: "Light", dark: "Dark" };

function panel(desk: Desk) {
  const { settings } = desk;
  const set =
    <Key extends keyof Settings>(key: Key) =>
    (value: Settings[Key]) => {
      desk.change({ [key]: value });
    };
  const labelChip = (kind: LabelKind) =>
    chip(LABELS[kind], settings.showsLabels && settings.labels.includes(kind), () => {
      desk.change({ showsLabels: true, labels: settings.showsLabels ? toggled(settings.labels, kind) : [kind] });
    });
  return html`<div class="facts">
    <div class="prose">
      ${checkbox("Labels", settings.showsLabels, set("showsLabels"))}
      <div class="chips" role="group" aria-label="Labels of">${LABEL_KINDS.map(labelChip)}</div>
    </div>
    <div class="prose">${chooser("Theme", THEMES, settings.theme, set("theme"))}</div>
  </div>`;
}

export const layersPanel = (map: OpenMap, desk: Desk) => guard([map, desk.settings], () => panel(desk));
