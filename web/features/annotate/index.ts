// Lets the user make annotations by pointing and clicking.

import { svg } from "lit/html.js";
import { registerFeature } from "../../viewer/feature.js";
import { lazyTool } from "../../viewer/lazy-tool.js";

const { parts } = lazyTool({
  label: "Annotate",
  icon: svg`<path d="M3 3.5h14v9.5H9.5L6 16.5V13H3zM6.5 7h7m-7 2.8h4.5" />`,
  orders: { tools: 45, left: 35, marks: 55 },
  load: async ({ ui }) => new (await import("./card.js")).AnnotateTool(ui),
});

registerFeature({ parts });
