import { registerFeature } from "../../viewer/feature.js";
import { checkerOf } from "./checker.js";
import { findingsBadge, findingsPanel } from "./panel.js";
import styles from "./styles.css";

registerFeature({
  styles,
  tab: { name: "findings", title: "Findings", order: 30, render: findingsPanel, badge: findingsBadge },
  parts: [{ place: "overlay", order: 10, render: (map) => checkerOf(map).markerLayer }],
});
