import { registerFeature } from "../../viewer/feature.js";
import { foldedPanels } from "../panel-loader.js";
import { introduction } from "./introduction.js";
import styles from "./styles.css";

registerFeature({
  styles,
  tab: {
    name: "map",
    title: "Map",
    order: 40,
    render: (map, viewer) => foldedPanels(map.ui)?.summaryPanel(map, viewer),
  },
  parts: [{ place: "left", order: 30, render: introduction }],
});
