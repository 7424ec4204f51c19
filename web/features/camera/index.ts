import { commandButton } from "../../viewer/controls.js";
import { type Action, registerFeature, type Shortcut, type ViewCommand } from "../../viewer/feature.js";
import type { Point } from "../../viewer/gestures.js";
import { faceNorth, fit, fitSelection, orbitBy, panBy, topView, zoomIn, zoomOut } from "./commands.js";
import { navigation, scaleAndCursor } from "./panel.js";
import styles from "./styles.css";

const DIRECTIONS = { "←": { x: -1, y: 0 }, "→": { x: 1, y: 0 }, "↑": { x: 0, y: -1 }, "↓": { x: 0, y: 1 } };

const arrows = (prefix: string, command: (direction: Point) => ViewCommand) =>
  Object.fromEntries(Object.entries(DIRECTIONS).map(([key, direction]) => [prefix + key, command(direction)]));

const shortcut = (order: number, title: string, keys: Record<string, ViewCommand>): Shortcut => ({
  group: "Camera",
  order,
  title,
  keys,
  needsOnlyView: true,
});

const action = (title: string, key: string, run: ViewCommand): Action => ({
  group: "Camera",
  order: 20,
  title,
  key,
  run,
  needsOnlyView: true,
});

registerFeature({
  styles,
  parts: [
    { place: "foot", order: 10, render: scaleAndCursor },
    { place: "foot", order: 30, render: navigation },
    { place: "inspector-actions", order: 50, render: (map) => commandButton(map, fitSelection, "fit", "Zoom to it") },
  ],
  shortcuts: [
    shortcut(10, "Pan", arrows("", panBy)),
    shortcut(11, "Orbit", arrows("⇧", orbitBy)),
    shortcut(12, "Zoom in, out", { "+": zoomIn, "-": zoomOut }),
  ],
  actions: [
    action("Fit the map", "F", fit),
    action("Zoom to the selection", "Z", fitSelection),
    action("Top view", "T", topView),
    action("Face north", "N", faceNorth),
  ],
});
