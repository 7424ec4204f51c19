import { registerFeature } from "../../viewer/feature.js";
import { foldedPanels, loadedPanels } from "../panel-loader.js";
import { ELEMENTS_TAB } from "./tree.js";

registerFeature({
  tab: { name: ELEMENTS_TAB, title: "Elements", order: 10, render: (map) => foldedPanels(map.ui)?.elementsPanel(map) },
  afterRender: (map) => loadedPanels.value?.scrollToActive(map),
});
