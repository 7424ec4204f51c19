// Connects the buttons of a report to the map that is saved with it.

import { attempt } from "../../viewer/attempt.js";
import { registerFeature } from "../../viewer/feature.js";
import type { Viewer } from "../../viewer/viewer.js";
import { visit } from "../../viewer/visit.js";

function start(viewer: Viewer): void {
  for (const button of document.querySelectorAll<HTMLElement>("#report button[data-position]")) {
    const { item = "", position = "" } = button.dataset;
    const [x = 0, y = 0, z = 0] = position.split(",").map(Number);
    button.addEventListener("click", () => {
      void attempt(viewer.ui, async () => visit(await viewer.settled(), item || null, [x, y, z]));
    });
  }
}

registerFeature({ start });
