import { registerFeature } from "../../viewer/feature.js";
import { introduction, summaryPanel } from "./panel.js";
import styles from "./styles.css";

registerFeature({
  styles,
  tab: { name: "map", title: "Map", order: 40, render: summaryPanel },
  parts: [{ place: "left", order: 30, render: introduction }],
});
