import { html, nothing } from "lit/html.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { searchBox } from "./panel.js";
import { searchOf } from "./search.js";
import styles from "./styles.css";

/** Tells the user how the text that found the selected item was understood. */
function interpretation(map: OpenMap) {
  const { chosen } = searchOf(map);
  return chosen?.item === map.selection.selected
    ? html`<p class="reading quiet">Read as ${chosen.reading}</p>`
    : nothing;
}

registerFeature({
  styles,
  parts: [
    { place: "bar", order: 20, render: searchBox },
    { place: "inspector-header", order: 10, render: interpretation },
  ],
  actions: [
    { group: "Inspect", order: 10, title: "Search the map", key: "/", run: ({ ui }) => ui.focus(".search input") },
  ],
});
