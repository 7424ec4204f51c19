// Shows an author's highlights, notes, dimensions and steps.

import { registerFeature } from "../../viewer/feature.js";
import { figureStateOf } from "./state.js";

registerFeature({
  parts: [
    { place: "overlay", order: 20, render: (map) => figureStateOf(map).figure?.callouts.layer },
    { place: "foot", order: 40, render: (map) => figureStateOf(map).figure?.stepBar() },
  ],
  afterRender: (map) => figureStateOf(map).figure?.callouts.draw(),
});
