import { registerFeature } from "../../viewer/feature.js";
import { lazyTool } from "../../viewer/lazy-tool.js";

const { actions, parts } = lazyTool({
  action: { group: "Share", order: 40, title: "Export…", keywords: "convert OpenDRIVE Lanelet2 glTF GeoJSON OBJ" },
  orders: { dialogs: 30 },
  load: async ({ ui }) => new (await import("./exporting.js")).Exporting(ui),
});

registerFeature({ actions, parts });
