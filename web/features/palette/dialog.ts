import { html, nothing } from "lit/html.js";
import { dialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import { offeredActions, perform } from "../../viewer/actions.js";
import { type Action, GROUPS } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { manualAddress, openManual } from "../help/manual.js";
import { matching } from "./matching.js";

class Palette {
  @reactive accessor text = "";
  /** This is the row that Enter takes. */
  @reactive accessor active = 0;

  search(text: string): void {
    [this.text, this.active] = [text, 0];
  }
}

export const paletteOf = perOwner<Viewer, Palette>(() => new Palette());

function actionsFor(text: string, map: OpenMap, viewer: Viewer): Action[] {
  const all = offeredActions(map, viewer).sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
  if (!text || !manualAddress(map.ui)) return matching(all, text);
  const run = openManual.bind(null, map.ui, text);
  return [...matching(all, text), { group: "Help", order: 0, title: `Search the manual for “${text}”`, run }];
}

export function palette(map: OpenMap, viewer: Viewer) {
  const [{ ui }, state] = [viewer, paletteOf(viewer)];
  const { active } = state;
  const found = actionsFor(state.text.trim(), map, viewer);
  const choose = async (action: Action | undefined) => {
    if (!action) return;
    ui.dialog = undefined;
    // The map cannot take the focus from a modal dialog.
    await ui.updated();
    perform(action, map, viewer);
  };
  const onKey = async (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (event.isComposing || (step === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    if (step === undefined) return choose(found[active]);
    state.active = (active + step) % Math.max(found.length, 1);
    await ui.updated();
    ui.find(".palette [aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  };
  const option = (action: Action, index: number) =>
    html`<li
      id="command-${index}"
      class="choice"
      role="option"
      aria-selected=${index === active}
      @click=${() => choose(action)}
    >
      <span class="quiet">${action.group}</span> <span class="words">${action.title}</span>
      ${action.isOn?.(map, viewer) ? html`<span role="img" aria-label="on">${icon("check")}</span>` : nothing}
      ${action.key ? html`<kbd>${action.key}</kbd>` : nothing}
    </li>`;
  const content = html`<input
      type="text"
      role="combobox"
      aria-label="Command"
      aria-expanded="true"
      aria-controls="commands"
      aria-activedescendant=${found.length > 0 ? `command-${String(active)}` : nothing}
      placeholder="What do you want to do?"
      autofocus
      autocomplete="off"
      spellcheck="false"
      @input=${({ target }: { target: HTMLInputElement }) => {
        state.search(target.value);
      }}
      @keydown=${onKey}
    />
    <ul id="commands" role="listbox" aria-label="Commands" tabindex="-1">
      ${found.map(option)}
    </ul>`;
  return dialog("palette", "Command palette", ui.closeDialog.bind(ui), content);
}
