import { registerFeature } from "../../viewer/feature.js";
import { foldedPanels } from "../panel-loader.js";
import { ACTIONS } from "./actions.js";
import { legends } from "./legend.js";
import { visibilityButtons, visibilityPanel } from "./visibility.js";
import styles from "./styles.css";

registerFeature({
  styles,
  tab: {
    name: "layers",
    title: "Layers",
    order: 20,
    render: (map, viewer) => foldedPanels(map.ui)?.layersPanel(map, viewer),
  },
  parts: [
    { place: "left", order: 90, render: visibilityPanel },
    { place: "left", order: 100, render: legends },
    { place: "inspector-actions", order: 20, render: visibilityButtons },
  ],
  actions: ACTIONS,
});
