import type { Layer } from "../../engine/protocol.js";
import { keysOf, toggled } from "../../util/collections.js";
import type { Action } from "../../viewer/feature.js";
import { COLOURINGS, GUIDES, SCENERY, type Settings, THEMES } from "../../viewer/settings.js";
import { hideSelection, isolateSelection, nextColouring, showAll } from "./commands.js";

const LAYERS = { ...SCENERY, ...GUIDES };

/** Gives the action that sets a setting to one of its values. */
function choice<Key extends "colourBy" | "theme">(key: Key, value: Settings[Key], title: string): Action {
  return {
    group: "Show",
    order: 90,
    title,
    isOn: ({ ui }) => ui.settings[key] === value,
    run: ({ ui }) => {
      ui.change({ [key]: value, ...(key === "colourBy" && { colourRange: null }) });
    },
  };
}

const layerSwitch = (layer: Layer): Action => ({
  group: "Show",
  order: 60,
  title: LAYERS[layer],
  key: layer === "links" ? "A" : undefined,
  keywords: "layer",
  isOn: ({ ui }) => ui.settings.layers.includes(layer),
  run: ({ ui }) => {
    ui.change({ layers: toggled(ui.settings.layers, layer) });
  },
});

const isOffered: Action["isOffered"] = ({ selection }) => Boolean(selection.selected);

export const ACTIONS: Action[] = [
  { group: "Show", order: 42, title: "Hide the selection", key: "H", isOffered, run: hideSelection },
  { group: "Show", order: 43, title: "Isolate the selection", key: "I", isOffered, run: isolateSelection },
  { group: "Show", order: 44, title: "Show all again", key: "U", run: showAll },
  { group: "Show", order: 80, title: "Next colouring", key: "B", run: nextColouring },
  ...keysOf(LAYERS).map(layerSwitch),
  ...keysOf(COLOURINGS).map((name) => choice("colourBy", name, `Colour by ${COLOURINGS[name].toLowerCase()}`)),
  ...keysOf(THEMES).map((name) => choice("theme", name, `${THEMES[name]} theme`)),
];
