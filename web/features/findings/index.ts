import { attempt } from "../../viewer/attempt.js";
import { registerFeature } from "../../viewer/feature.js";
import { foldedPanels } from "../panel-loader.js";
import { findingsBadge } from "./badge.js";
import { checkerOf } from "./checker.js";
import styles from "./styles.css";

registerFeature({
  styles,
  tab: {
    name: "findings",
    title: "Findings",
    order: 30,
    menu: "Review",
    render: (map) => foldedPanels(map.ui)?.findingsPanel(map),
    badge: findingsBadge,
  },
  parts: [{ place: "overlay", order: 10, render: (map) => checkerOf(map).markerLayer }],
  openFile(file, viewer) {
    if (!/\.toml$/i.test(file.name)) return undefined;
    return attempt(viewer.ui, async () => {
      const review = await checkerOf(await viewer.settled()).loadReview();
      if (review) await review.readSettings(file);
      else viewer.ui.reportUnfetched();
    });
  },
});
