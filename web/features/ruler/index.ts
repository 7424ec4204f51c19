import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import { rulerMarks, rulerPanel, toggleRuler } from "./panel.js";
import { rulerOf } from "./ruler.js";

registerFeature({
  parts: [
    {
      place: "tools",
      order: 20,
      render: (map) => commandButton(map, toggleRuler, "ruler", "Measure", rulerOf(map).isOn),
    },
    { place: "left", order: 80, render: rulerPanel },
    { place: "marks", order: 50, render: rulerMarks },
  ],
  shortcuts: [{ group: "Inspect", order: 60, title: "Measure", keys: { M: toggleRuler } }],
});
