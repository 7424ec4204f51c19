import { svg } from "lit/html.js";
import { registerFeature } from "../../viewer/feature.js";
import { lazyTool } from "../../viewer/lazy-tool.js";

const { parts } = lazyTool({
  label: "ROS 2",
  icon: svg`<circle class="solid" cx="10" cy="10" r="1.2" /><path d="M6.8 6.8a4.5 4.5 0 0 0 0 6.4m6.4 0a4.5 4.5 0 0 0 0-6.4M4.3 4.3a8 8 0 0 0 0 11.4m11.4 0a8 8 0 0 0 0-11.4" />`,
  orders: { tools: 80, left: 60, marks: 60 },
  load: async (viewer) => new (await import("./ros-tool.js")).RosTool(viewer),
});

registerFeature({ parts });
