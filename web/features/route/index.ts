import { nameFrom } from "../../viewer/arguments.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { foldedPanels } from "../panel-loader.js";
import { routingOf } from "./routing.js";

function togglePicking(map: OpenMap): void {
  const routing = routingOf(map);
  if (routing.isPicking) routing.clear();
  else routing.startPicking();
}

function routePanel(map: OpenMap, viewer: Viewer) {
  const { isPicking, route } = routingOf(map);
  return isPicking || route ? foldedPanels(map.ui)?.routePanel(map, viewer) : undefined;
}

registerFeature({
  parts: [{ place: "left", order: 70, render: routePanel }],
  actions: [
    {
      group: "Inspect",
      order: 26,
      title: "Plan a route",
      key: "R",
      isInMenu: true,
      isOn: (map) => routingOf(map).isPicking,
      run: togglePicking,
    },
  ],
  methods: (viewer) => ({
    async route(from, to) {
      const ends = [nameFrom(from), nameFrom(to)] as const;
      const route = await routingOf(await viewer.settled()).show(...ends, false);
      viewer.ui.dismiss("route");
      return route;
    },
  }),
});
