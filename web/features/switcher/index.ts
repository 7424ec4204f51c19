import { html, nothing } from "lit/html.js";
import { iconButton, keepFocus, onLeaving } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import { type Command, registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";
import type { Viewer } from "../../viewer/viewer.js";
import styles from "./styles.css";

class Switcher {
  @reactive accessor isListing = false;
}

const switcherOf = perOwner<UiState, Switcher>(() => new Switcher());

function mapList(current: OpenMap, { ui, maps }: Viewer) {
  const state = switcherOf(ui);
  const entry = (map: OpenMap) => {
    const show = () => {
      state.isListing = false;
      maps.show(map);
      void ui.focus();
    };
    const close = () => {
      maps.close(map);
      state.isListing = maps.all.length > 1;
      void ui.focus(".switcher > button");
    };
    return html`<li>
      <button class="choice" aria-current=${map === current} @click=${show}><b>${maps.titleOf(map)}</b></button>
      ${iconButton("close", `Close ${maps.titleOf(map)}`, close)}
    </li>`;
  };
  return html`<ul class="panel popup" aria-label="Open maps" @mousedown=${keepFocus}>
    ${maps.all.map(entry)}
  </ul>`;
}

function switcher(map: OpenMap, viewer: Viewer) {
  const [{ ui, maps }, state] = [viewer, switcherOf(viewer.ui)];
  const title = maps.titleOf(map);
  if (maps.all.length === 1) return html`<p class="switcher quiet" title=${title}><span>${title}</span></p>`;
  const list = (isListing: boolean) => {
    state.isListing = isListing;
  };
  const toggle = () => {
    list(!state.isListing);
    void ui.focus(".switcher > button");
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !state.isListing) return;
    event.preventDefault();
    toggle();
  };
  return html`<div class="switcher" @focusout=${onLeaving(list.bind(null, false))} @keydown=${onKey}>
    <button aria-label="Switch from ${title}" title=${title} aria-expanded=${state.isListing} @click=${toggle}>
      <span>${title}</span>${icon("down")}
    </button>
    ${state.isListing ? mapList(map, viewer) : nothing}
  </div>`;
}

function title(viewer: Viewer) {
  const map = viewer.maps.current;
  return html`<div class="panel title">
    <slot name="internal-title"></slot>${map ? switcher(map, viewer) : nothing}
  </div>`;
}

const showNext =
  (direction: number): Command =>
  (_, { maps }) => {
    maps.showNext(direction);
  };

registerFeature({
  styles,
  parts: [{ place: "bar", order: 10, renderAlways: title }],
  shortcuts: [{ group: "Show", order: 85, title: "Previous, next map", keys: { "[": showNext(-1), "]": showNext(1) } }],
});
