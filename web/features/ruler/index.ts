import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { foldedPanels } from "../panel-loader.js";
import { rulerOf, toggleRuler } from "./ruler.js";

const panelsOf = (map: OpenMap) => (rulerOf(map).isOn ? foldedPanels(map.ui) : undefined);

registerFeature({
  parts: [
    {
      place: "tools",
      order: 20,
      render: (map) => commandButton(map, toggleRuler, "ruler", "Measure", rulerOf(map).isOn),
    },
    { place: "left", order: 80, render: (map) => panelsOf(map)?.rulerPanel(map) },
    { place: "marks", order: 50, render: (map) => panelsOf(map)?.rulerMarks(map) },
  ],
  shortcuts: [{ group: "Inspect", order: 60, title: "Measure", keys: { M: toggleRuler } }],
});
