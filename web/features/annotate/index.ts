// Lets the user make annotations by pointing and clicking.

import { registerFeature } from "../../viewer/feature.js";
import { lazyTool } from "../../viewer/lazy-tool.js";

const { actions, parts } = lazyTool({
  action: { group: "Share", order: 20, title: "Annotate", keywords: "highlight note dimension figure" },
  orders: { left: 35, marks: 55 },
  load: async ({ ui }) => new (await import("./card.js")).AnnotateTool(ui),
});

registerFeature({ actions, parts });
