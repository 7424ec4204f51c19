import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { foldedPanels } from "../panel-loader.js";

const showHelp = ({ ui }: OpenMap) => (ui.dialog = "help");

registerFeature({
  parts: [
    { place: "tools", order: 100, render: (map) => commandButton(map, showHelp, "help", "Keyboard shortcuts") },
    {
      place: "dialogs",
      order: 10,
      render: ({ ui }) => (ui.dialog === "help" ? foldedPanels(ui)?.helpSheet(ui) : undefined),
    },
  ],
  shortcuts: [{ group: "Show", order: 80, title: "This sheet", keys: { "?": showHelp } }],
});
