import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { sourcePanel, toggleSource } from "./panel.js";
import { sourceOf } from "./source-view.js";
import styles from "./styles.css";

const sourceButton = (map: OpenMap) =>
  commandButton(map, toggleSource, "source", "Show its source", sourceOf(map).isOpen);

registerFeature({
  styles,
  parts: [
    { place: "below", order: 20, render: sourcePanel },
    { place: "inspector-actions", order: 40, render: sourceButton },
  ],
  actions: [
    {
      group: "Inspect",
      order: 40,
      title: "Source",
      key: "S",
      keywords: "XML text",
      isInMenu: true,
      isOn: (map) => sourceOf(map).isOpen,
      run: toggleSource,
    },
  ],
});
