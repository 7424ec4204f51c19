import { html, nothing } from "lit/html.js";
import { keepFocus, moveFocus, onLeaving } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import { offeredActions, perform } from "../../viewer/actions.js";
import { type Action, MENUS } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";

class MenuBar {
  /** Names the menu that is open. */
  @reactive accessor open: string | undefined;
}

const stateOf = perOwner<Viewer, MenuBar>(() => new MenuBar());

function item(action: Action, map: OpenMap, viewer: Viewer) {
  const isOn = action.isOn?.(map, viewer);
  return html`<button
    class="choice"
    role=${isOn === undefined ? "menuitem" : "menuitemcheckbox"}
    aria-checked=${isOn ?? nothing}
    tabindex="-1"
    @click=${perform.bind(null, action, map, viewer)}
  >
    ${icon("check")}<span>${action.title}</span>${action.key ? html`<kbd aria-hidden="true">${action.key}</kbd>` : nothing}
  </button>`;
}

function menu(name: string, items: Action[], map: OpenMap, viewer: Viewer) {
  const state = stateOf(viewer);
  const [isOpen, opener] = [state.open === name, `#${name}-menu`];
  const show = (isShown: boolean) => {
    state.open = isShown ? name : undefined;
    void viewer.ui.focus(isShown ? `${opener} + * .choice` : opener);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === (isOpen ? "Escape" : "ArrowDown")) show(!isOpen);
    else if (!isOpen || !moveFocus(event, ".choice")) return;
    event.preventDefault();
  };
  const close = () => {
    if (state.open === name) state.open = undefined;
  };
  const list = () =>
    html`<div class="panel popup" role="menu" aria-label=${name}>
      ${items.map((action) => item(action, map, viewer))}
    </div>`;
  return html`<div class="menu" @keydown=${onKey} @focusout=${onLeaving(close)} @mousedown=${keepFocus}>
    <button id="${name}-menu" aria-haspopup="menu" aria-expanded=${isOpen} @click=${show.bind(null, !isOpen)}>
      ${name}
    </button>
    ${isOpen ? list() : nothing}
  </div>`;
}

/** A menu whose only action has its name is a plain button. */
function menuOrButton(name: string, items: Action[], map: OpenMap, viewer: Viewer) {
  const [first] = items;
  if (!first) return nothing;
  if (items.length > 1 || first.title !== name) return menu(name, items, map, viewer);
  return html`<div class="menu">
    <button
      title=${first.key ? `${name} (${first.key})` : nothing}
      aria-pressed=${first.isOn?.(map, viewer) ?? nothing}
      @click=${perform.bind(null, first, map, viewer)}
    >
      ${name}
    </button>
  </div>`;
}

export function menuBar(map: OpenMap, viewer: Viewer) {
  const listed = offeredActions(map, viewer).filter(({ isInMenu }) => isInMenu);
  const itemsOf = (name: string) => listed.filter(({ group }) => group === name);
  return html`<div class="panel menus foldable" role="group" aria-label="Menus">
    ${MENUS.map((name) => menuOrButton(name, itemsOf(name), map, viewer))}
  </div>`;
}
