import { svg } from "lit/html.js";
import { registerFeature } from "../../viewer/feature.js";
import { lazyTool } from "../../viewer/lazy-tool.js";

const { parts } = lazyTool({
  label: "Export",
  icon: svg`<path d="M10 3v9.5m-3.5-3.5 3.5 3.5 3.5-3.5M3.5 13.5v3h13v-3" />`,
  orders: { tools: 70, dialogs: 30 },
  load: async ({ ui }) => new (await import("./exporting.js")).Exporting(ui),
});

registerFeature({ parts });
