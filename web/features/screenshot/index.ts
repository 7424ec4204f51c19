import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";

async function takeScreenshot({ ui }: OpenMap, viewer: Viewer): Promise<void> {
  ui.dismiss("picture");
  const loaded = await import("./pictures.js").catch(ui.reportUnfetched.bind(ui));
  const message = await loaded?.savePicture(viewer);
  if (message) ui.notify({ message, isError: true, subjects: ["picture"] });
}

registerFeature({
  actions: [
    {
      group: "Share",
      order: 30,
      title: "Save a picture",
      key: "X",
      keywords: "screenshot PNG",
      isInMenu: true,
      run: takeScreenshot,
    },
  ],
  methods: (viewer) => ({ picture: async (options) => (await import("./pictures.js")).picture(viewer, options) }),
});
