import { html } from "lit/html.js";
import { iconButton } from "../../ui/controls.js";
import { registerFeature, renderPlace } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import styles from "./styles.css";

function unfolder({ ui }: OpenMap) {
  const toggle = () => (ui.isUnfolded = !ui.isUnfolded);
  return html`<div class="panel unfolder">${iconButton("menu", "Panels and tools", toggle, ui.isUnfolded)}</div>`;
}

const toolbar = (map: OpenMap, viewer: Viewer) =>
  html`<div class="panel tools foldable" role="group" aria-label="Tools">${renderPlace("tools", map, viewer)}</div>`;

registerFeature({
  styles,
  parts: [
    { place: "bar", order: 30, render: unfolder },
    { place: "bar", order: 40, render: toolbar },
  ],
});
