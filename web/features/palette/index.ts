// The command palette finds any action by its words.

import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { palette, paletteOf } from "./dialog.js";
import styles from "./styles.css";

function open({ ui }: OpenMap, viewer: Viewer): void {
  paletteOf(viewer).search("");
  ui.dialog = "palette";
}

registerFeature({
  styles,
  parts: [
    {
      place: "dialogs",
      order: 40,
      render: (map, viewer) => (map.ui.dialog === "palette" ? palette(map, viewer) : undefined),
    },
  ],
  actions: [{ group: "Help", order: 20, title: "Command palette", key: "Ctrl+K", isInMenu: true, run: open }],
  start(viewer) {
    // The key also works in a field, and wherever the focus is in the page.
    addEventListener("keydown", (event) => {
      const map = viewer.maps.shown;
      const isOwn = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && /^k$/i.test(event.key);
      if (!map || !isOwn || event.defaultPrevented || viewer.ui.find("dialog:not(.palette)")) return;
      event.preventDefault();
      if (viewer.ui.dialog === "palette") viewer.ui.closeDialog();
      else open(map, viewer);
    });
  },
});
