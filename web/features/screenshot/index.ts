import { iconButton } from "../../ui/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { keyFor } from "../../viewer/shortcuts.js";
import type { Viewer } from "../../viewer/viewer.js";

async function takeScreenshot({ ui }: OpenMap, viewer: Viewer): Promise<void> {
  ui.dismiss("picture");
  const loaded = await import("./pictures.js").catch(ui.reportUnfetched.bind(ui));
  const message = await loaded?.savePicture(viewer);
  if (message) ui.notify({ message, isError: true, subjects: ["picture"] });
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
  methods: (viewer) => ({ picture: async (options) => (await import("./pictures.js")).picture(viewer, options) }),
});
