import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { Point } from "../../viewer/gestures.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { faceNorth, fit, fitSelection, orbitBy, panBy, topView, zoomIn, zoomOut } from "./commands.js";
import { navigation, scaleAndCursor } from "./panel.js";
import styles from "./styles.css";

const DIRECTIONS = { "←": { x: -1, y: 0 }, "→": { x: 1, y: 0 }, "↑": { x: 0, y: -1 }, "↓": { x: 0, y: 1 } };

const arrows = (prefix: string, command: (direction: Point, map: OpenMap) => void) =>
  Object.fromEntries(
    Object.entries(DIRECTIONS).map(([key, direction]) => [prefix + key, command.bind(null, direction)]),
  );

registerFeature({
  styles,
  parts: [
    { place: "foot", order: 10, render: scaleAndCursor },
    { place: "foot", order: 30, render: navigation },
    { place: "inspector-actions", order: 50, render: (map) => commandButton(map, fitSelection, "fit", "Zoom to it") },
  ],
  shortcuts: [
    { group: "Camera", order: 10, title: "Pan", keys: arrows("", panBy) },
    { group: "Camera", order: 11, title: "Orbit", keys: arrows("⇧", orbitBy) },
    { group: "Camera", order: 12, title: "Zoom in, out", keys: { "+": zoomIn, "-": zoomOut } },
    { group: "Camera", order: 13, title: "Fit the map", keys: { F: fit } },
    { group: "Camera", order: 14, title: "Zoom to the selection", keys: { Z: fitSelection } },
    { group: "Camera", order: 15, title: "Top view", keys: { T: topView } },
    { group: "Camera", order: 16, title: "Face north", keys: { N: faceNorth } },
  ],
});
