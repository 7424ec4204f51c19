import { stemOf } from "../../io/download.js";
import { iconButton } from "../../ui/controls.js";
import { messageOf } from "../../util/message-of.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { keyFor } from "../../viewer/shortcuts.js";
import type { Viewer } from "../../viewer/viewer.js";
import { savePicture } from "./save-picture.js";

async function takeScreenshot({ ui, name }: OpenMap, { painter }: Viewer): Promise<void> {
  const stage = ui.find(".stage");
  ui.dismiss("picture");
  try {
    await painter?.sharpen();
    if (stage) await savePicture(stage, stemOf(name));
  } catch (error) {
    ui.notify({ message: `The picture could not be made: ${messageOf(error)}.`, isError: true, subjects: ["picture"] });
  }
}

registerFeature({
  parts: [
    {
      place: "tools",
      order: 50,
      render: (map, viewer) =>
        iconButton(
          "picture",
          `Save a picture (${keyFor(takeScreenshot) ?? ""})`,
          () => void takeScreenshot(map, viewer),
        ),
    },
  ],
  shortcuts: [{ group: "Inspect", order: 70, title: "Save a picture", keys: { X: takeScreenshot } }],
});
