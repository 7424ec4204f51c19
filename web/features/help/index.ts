import { registerFeature } from "../../viewer/feature.js";
import { foldedPanels } from "../panel-loader.js";
import { manualAddress, openManual } from "./manual.js";

registerFeature({
  parts: [
    {
      place: "dialogs",
      order: 10,
      render: ({ ui }) => (ui.dialog === "help" ? foldedPanels(ui)?.helpSheet(ui) : undefined),
    },
  ],
  actions: [
    {
      group: "Help",
      order: 10,
      title: "Manual",
      isInMenu: true,
      isOffered: ({ ui }) => manualAddress(ui) !== undefined,
      run: ({ ui }) => {
        openManual(ui);
      },
    },
    {
      group: "Help",
      order: 30,
      title: "Keyboard shortcuts",
      key: "?",
      isInMenu: true,
      run: ({ ui }) => (ui.dialog = "help"),
    },
  ],
});
