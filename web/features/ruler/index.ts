import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { foldedPanels } from "../panel-loader.js";
import { rulerOf, toggleRuler } from "./ruler.js";

const panelsOf = (map: OpenMap) => (rulerOf(map).isOn ? foldedPanels(map.ui) : undefined);

registerFeature({
  parts: [
    { place: "left", order: 80, render: (map) => panelsOf(map)?.rulerPanel(map) },
    { place: "marks", order: 50, render: (map) => panelsOf(map)?.rulerMarks(map) },
  ],
  actions: [
    {
      group: "Inspect",
      order: 25,
      title: "Measure",
      key: "M",
      keywords: "ruler distance",
      isInMenu: true,
      isOn: (map) => rulerOf(map).isOn,
      run: toggleRuler,
    },
  ],
});
