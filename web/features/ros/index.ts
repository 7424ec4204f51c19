import { registerFeature } from "../../viewer/feature.js";
import { lazyTool } from "../../viewer/lazy-tool.js";

const { actions, parts } = lazyTool({
  action: { group: "Replay", order: 70, title: "Connect to ROS 2", keywords: "Autoware live MCAP record" },
  orders: { left: 60, marks: 60 },
  load: async (viewer) => new (await import("./ros-tool.js")).RosTool(viewer),
});

registerFeature({ actions, parts });
