import { styleSheet } from "../ui/style-sheet.js";
import { nameFrom, sourcesFrom } from "./arguments.js";
import { features } from "./feature.js";
import { listenForGestures } from "./gestures.js";
import { gestureTarget } from "./pointer.js";
import type { Methods } from "./public-api.js";
import { Screen } from "./screen.js";
import styles from "./styles.css";
import { type SettingsStore, UiState } from "./ui-state.js";
import { Viewer } from "./viewer.js";

export interface RunningViewer {
  viewer: Viewer;
  methods: Methods;
  /** Resolves once every feature has started. */
  started: Promise<unknown>;
}

let sheet: CSSStyleSheet | undefined;

function ownMethods(viewer: Viewer): Partial<Methods> {
  return {
    load: async (source) => viewer.load(sourcesFrom(source)),
    async select(id) {
      const name = id === null ? null : nameFrom(id);
      const { selection } = await viewer.settled();
      await (name === null ? selection.select(null) : selection.selectAndReveal(name));
    },
    async locate(x, y, z) {
      if (![x, y, z ?? 0].every(Number.isFinite)) throw new TypeError("A position is made of finite numbers.");
      return (await viewer.settled()).connection.engine.call("locate", x, y, z ?? null);
    },
  };
}

/** Builds a viewer in a shadow root, with all the features that have been imported. Only the app passes a `store`. */
export function startViewer(root: ShadowRoot, store?: SettingsStore): RunningViewer {
  sheet ??= styleSheet(styles + features.map((feature) => feature.styles ?? "").join(""));
  root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
  const viewer = new Viewer(new UiState(root, store));
  new Screen(viewer);
  listenForGestures(viewer.canvas, gestureTarget(viewer));
  const methods = Object.assign(ownMethods(viewer), ...features.map((feature) => feature.methods?.(viewer))) as Methods;
  return { viewer, methods, started: Promise.all(features.map((feature) => feature.start?.(viewer))) };
}
