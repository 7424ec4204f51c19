import { stemOf } from "../../io/download.js";
import { messageOf } from "../../util/message-of.js";
import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { savePicture } from "./save-picture.js";

async function takeScreenshot({ ui, name }: OpenMap): Promise<void> {
  const stage = ui.find(".stage");
  ui.dismiss("picture");
  try {
    if (stage) await savePicture(stage, stemOf(name));
  } catch (error) {
    ui.notify({ message: `The picture could not be made: ${messageOf(error)}.`, isError: true, subjects: ["picture"] });
  }
}

registerFeature({
  parts: [
    { place: "tools", order: 50, render: (map) => commandButton(map, takeScreenshot, "picture", "Save a picture") },
  ],
  shortcuts: [{ group: "Inspect", order: 70, title: "Save a picture", keys: { X: takeScreenshot } }],
});
