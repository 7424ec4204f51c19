import { html, nothing } from "lit/html.js";
import { iconButton } from "../../ui/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { foldedPanels } from "../panel-loader.js";
import styles from "./styles.css";

function unfolder({ ui }: OpenMap) {
  const toggle = () => (ui.isUnfolded = !ui.isUnfolded);
  return html`<div class="panel unfolder">${iconButton("menu", "Panels and menus", toggle, ui.isUnfolded)}</div>`;
}

registerFeature({
  styles,
  parts: [
    { place: "bar", order: 30, render: unfolder },
    {
      place: "bar",
      order: 40,
      render: (map, viewer) => (map.ui.showsTabs ? foldedPanels(map.ui)?.menuBar(map, viewer) : nothing),
    },
  ],
});
