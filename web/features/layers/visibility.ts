import { html, nothing } from "lit/html.js";
import { amount } from "../../ui/format.js";
import { commandButton } from "../../viewer/controls.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { hideSelection, isolateSelection, showAll } from "./commands.js";

/** This card shows while anything is hidden, so that nothing stays hidden unnoticed. */
export function visibilityPanel(map: OpenMap) {
  const { hidden, isolated } = map.styling.visibility;
  if (hidden.length + isolated.length === 0) return nothing;
  const named = (ids: string[]) => (ids.length === 1 ? ids.join() : `${amount(ids.length)} items`);
  const states = [isolated.length > 0 && `Only ${named(isolated)}`, hidden.length > 0 && `${named(hidden)} hidden`];
  return html`<section class="panel card" aria-label="Hidden">
    <header>
      <p role="status">${states.filter(Boolean).join("; ")}</p>
      <button class="link" title="Show all (U)" @click=${showAll.bind(null, map)}>Show all</button>
    </header>
  </section>`;
}

export function visibilityButtons(map: OpenMap) {
  const [{ hidden, isolated }, id = ""] = [map.styling.visibility, map.selection.selected?.id];
  return [
    commandButton(map, hideSelection, "hidden", "Hide it", hidden.includes(id)),
    commandButton(map, isolateSelection, "isolate", "Isolate it", isolated.includes(id)),
  ];
}
