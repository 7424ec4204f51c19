import { html, nothing } from "lit";
import { toggleTab } from "../commands.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { type Tab, TABS } from "../settings.js";
import { findingsPanel, findingsTally } from "./findings.js";
import { layersPanel } from "./layers.js";
import { outlinePanel } from "./outline.js";
import { summaryPanel } from "./summary.js";

const PANELS: Record<Tab, [title: string, (map: OpenMap, desk: Desk) => unknown]> = {
  outline: ["Outline", outlinePanel],
  layers: ["Layers", layersPanel],
  findings: ["Findings", findingsPanel],
  map: ["Map", summaryPanel],
  drive: ["Drive", ({ car }, desk) => car.driving?.panel(desk) ?? html`<p class="status quiet">No car is driving.</p>`],
};

/** Folded, it is its tabs alone. A click on the open tab folds it. */
export function sidePanel(map: OpenMap, desk: Desk) {
  const open = desk.settings.tab;
  const tab = (name: Tab, index: number) => {
    const toggle = () => {
      desk.run(toggleTab(name));
    };
    const move = (event: KeyboardEvent) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const next = step && TABS.at((index + step) % TABS.length);
      if (!next) return;
      desk.change({ tab: next });
      void desk.focus(`#${next}-tab`);
    };
    return html`<button
      role="tab"
      id="${name}-tab"
      title="${name === open ? "Fold the panel" : PANELS[name][0]} (${index + 1})"
      aria-selected=${name === open}
      tabindex=${name === open || (open === "none" && index === 0) ? 0 : -1}
      @click=${toggle}
      @keydown=${move}
    >
      ${PANELS[name][0]} ${name === "findings" ? findingsTally(map) : nothing}
    </button>`;
  };
  return html`<div class="panel side foldable ${open === "none" ? "" : "covering"}">
    <div role="tablist" aria-label="Panels">${TABS.map(tab)}</div>
    ${
      open === "none"
        ? nothing
        : html`<div role="tabpanel" class=${open} aria-label=${PANELS[open][0]}>${PANELS[open][1](map, desk)}</div>`
    }
  </div>`;
}
