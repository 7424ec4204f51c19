import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { foldedPanels } from "../panel-loader.js";
import { hideSelection, isolateSelection, nextColouring, showAll, toggleArrows } from "./commands.js";
import { legends } from "./legend.js";
import { visibilityButtons, visibilityPanel } from "./visibility.js";
import styles from "./styles.css";

const arrowsButton = (map: OpenMap) =>
  commandButton(map, toggleArrows, "arrows", "Arrows", map.ui.settings.layers.includes("links"));

registerFeature({
  styles,
  tab: {
    name: "layers",
    title: "Layers",
    order: 20,
    render: (map, viewer) => foldedPanels(map.ui)?.layersPanel(map, viewer),
  },
  parts: [
    { place: "tools", order: 40, render: arrowsButton },
    { place: "left", order: 90, render: visibilityPanel },
    { place: "left", order: 100, render: legends },
    { place: "inspector-actions", order: 20, render: visibilityButtons },
  ],
  shortcuts: [
    { group: "Show", order: 20, title: "Next colouring", keys: { B: nextColouring } },
    { group: "Show", order: 30, title: "Hide, isolate the selection", keys: { H: hideSelection, I: isolateSelection } },
    { group: "Show", order: 40, title: "Show all again", keys: { U: showAll } },
    { group: "Show", order: 60, title: "Link arrows", keys: { A: toggleArrows } },
  ],
});
