import { html, nothing } from "lit/html.js";
import { byOrder } from "../../util/collections.js";
import { type Action, features, registerFeature, type Tab } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import styles from "./styles.css";

const allTabs = () => features.flatMap(({ tab }) => tab ?? []).sort(byOrder);

function toggleTab(name: string, { ui }: OpenMap): void {
  const isShown = ui.settings.tab === name && ui.find("[role=tabpanel]")?.offsetParent;
  ui.isUnfolded = true;
  ui.change({ tab: isShown ? "none" : name });
}

/** A click on the open tab folds the panel down to its tabs. */
function sidePanel(map: OpenMap, viewer: Viewer) {
  const [{ ui }, tabs] = [map, allTabs()];
  const open = tabs.find(({ name }) => name === ui.settings.tab);
  const button = (tab: Tab, index: number) => {
    const move = ({ key }: KeyboardEvent) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (!next) return;
      ui.change({ tab: next.name });
      void ui.focus(`#${next.name}-tab`);
    };
    return html`<button
      role="tab"
      id="${tab.name}-tab"
      title="${tab === open ? "Fold the panel" : tab.title} (${index + 1})"
      aria-selected=${tab === open}
      tabindex=${tab === (open ?? tabs[0]) ? 0 : -1}
      @click=${toggleTab.bind(null, tab.name, map)}
      @keydown=${move}
    >
      ${tab.title} ${tab.badge?.(map)}
    </button>`;
  };
  return html`<div class="panel side foldable ${open ? "covering" : ""}">
    <div role="tablist" aria-label="Panels">${tabs.map(button)}</div>
    ${open ? html`<div role="tabpanel" class=${open.name} aria-label=${open.title}>${open.render(map, viewer)}</div>` : nothing}
  </div>`;
}

registerFeature({
  styles,
  parts: [{ place: "left", order: 20, render: sidePanel }],
  // This is a getter, since other features register their tabs later.
  get actions(): Action[] {
    return allTabs().map(({ name, title, order, menu }, index) => ({
      group: menu ?? "Show",
      order: menu ? order : index,
      title,
      key: String(index + 1),
      keywords: "tab panel",
      isInMenu: menu !== undefined,
      isOn: ({ ui }) => ui.settings.tab === name,
      run: toggleTab.bind(null, name),
    }));
  },
});
