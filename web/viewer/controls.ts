// These controls act on a map.

import { html } from "lit/html.js";
import { iconButton } from "../ui/controls.js";
import type { Icon } from "../ui/icons.js";
import type { OpenMap } from "./open-map.js";
import { keyFor } from "./shortcuts.js";

/** The tooltip names the command's key. */
export function commandButton(
  map: OpenMap,
  command: (map: OpenMap) => unknown,
  name: Icon,
  label: string,
  isPressed?: boolean,
) {
  const key = keyFor(command);
  return iconButton(name, key ? `${label} (${key})` : label, () => void command(map), isPressed);
}

/** Shows an item's id as a button that selects it. */
export function itemLink(map: OpenMap, id: string, text = id) {
  return html`<button class="lane" @click=${() => map.selection.selectAndReveal(id)}>${text}</button>`;
}
