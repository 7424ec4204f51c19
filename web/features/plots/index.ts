import { html, nothing } from "lit/html.js";
import { icon } from "../../ui/icons.js";
import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import { line, mark } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { registerSettings, someOf } from "../../viewer/settings.js";
import { foldedPanels, loadedPanels } from "../panel-loader.js";
import { type Channel, CHANNELS } from "./channels.js";
import { plotsOf, togglePlots } from "./plots.js";

declare module "../../viewer/settings.js" {
  interface Settings {
    showsPlots: boolean;
    channels: Channel[];
  }
}

registerSettings({ showsPlots: (value) => value === true, channels: someOf(CHANNELS) });

function inspectorChip(map: OpenMap) {
  const item = map.selection.selected;
  if (!item?.lane && !item?.id.startsWith("road:")) return nothing;
  return html`<button
    class="chip"
    title="Plots (P)"
    aria-pressed=${map.ui.settings.showsPlots}
    @click=${togglePlots.bind(null, map)}
  >
    ${icon("plots")} Plots
  </button>`;
}

function cutLine(map: OpenMap) {
  const { cut } = plotsOf(map);
  return cut ? line(map.view, "of-plots", cut.ends) : nothing;
}

registerFeature({
  parts: [
    {
      place: "grid",
      order: 30,
      render: (map) => (map.ui.settings.showsPlots ? foldedPanels(map.ui)?.plotsPanel(map) : nothing),
    },
    { place: "inspector-actions", order: 10, render: inspectorChip },
    {
      place: "route-actions",
      order: 10,
      render: (map) => commandButton(map, togglePlots, "plots", "Plots", map.ui.settings.showsPlots),
    },
    { place: "marks", order: 10, render: cutLine },
    { place: "marks", order: 40, render: (map) => mark(map.view, "dot of-plots", plotsOf(map).cut?.reading.position) },
  ],
  actions: [
    {
      group: "Inspect",
      order: 30,
      title: "Plots",
      key: "P",
      keywords: "curvature width elevation profile",
      isInMenu: true,
      isOn: ({ ui }) => ui.settings.showsPlots,
      run: togglePlots,
    },
  ],
  afterRender: (map) => loadedPanels.value?.drawCharts(map),
});
