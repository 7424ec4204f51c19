import { html, nothing } from "lit";
import { commands } from "../commands.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, icon, iconButton, keepFocus, onLeaving } from "./controls.js";
import { searchBox } from "./search.js";

function mapList(current: OpenMap, desk: Desk) {
  const { shelf } = desk;
  const entry = (map: OpenMap) => {
    const show = () => {
      desk.isListingMaps = false;
      shelf.show(map);
      void desk.focus();
    };
    const close = () => {
      shelf.close(map);
      desk.isListingMaps = shelf.maps.length > 1;
      void desk.focus(".switcher > button");
    };
    return html`<li>
      <button class="choice" aria-current=${map === current} @click=${show}><b>${shelf.titleOf(map)}</b></button>
      ${iconButton("close", `Close ${shelf.titleOf(map)}`, close)}
    </li>`;
  };
  return html`<ul class="panel popup" aria-label="Open maps" @mousedown=${keepFocus}>
    ${shelf.maps.map(entry)}
  </ul>`;
}

function switcher(map: OpenMap, desk: Desk) {
  const title = desk.shelf.titleOf(map);
  if (desk.shelf.maps.length === 1) return html`<p class="switcher quiet" title=${title}><span>${title}</span></p>`;
  const list = (isListing: boolean) => {
    desk.isListingMaps = isListing;
    desk.refresh();
  };
  const toggle = () => {
    list(!desk.isListingMaps);
    void desk.focus(".switcher > button");
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !desk.isListingMaps) return;
    event.preventDefault();
    toggle();
  };
  return html`<div class="switcher" @focusout=${onLeaving(list.bind(null, false))} @keydown=${onKey}>
    <button aria-label="Switch from ${title}" title=${title} aria-expanded=${desk.isListingMaps} @click=${toggle}>
      <span>${title}</span>${icon("down")}
    </button>
    ${desk.isListingMaps ? mapList(map, desk) : nothing}
  </div>`;
}

function tools(map: OpenMap, { run, settings, host }: Desk) {
  const { routing, ruler } = map;
  return html`<div class="panel tools foldable" role="group" aria-label="Tools">
    ${commandButton(run, commands.route, "route", "Plan a route", routing.isPicking)}
    ${commandButton(run, commands.ruler, "ruler", "Measure", ruler.isOn)}
    ${commandButton(run, commands.labels, "label", "Labels", settings.showsLabels)}
    ${commandButton(run, commands.arrows, "arrows", "Arrows", settings.layers.includes("links"))}
    ${commandButton(run, commands.picture, "picture", "Save a picture")} ${host?.part("tools", map)}
    ${commandButton(run, commands.share, "share", "Share")}
    ${commandButton(run, commands.help, "help", "Keyboard shortcuts")}
  </div>`;
}

export function bar(map: OpenMap | undefined, desk: Desk) {
  const unfold = () => {
    desk.isUnfolded = !desk.isUnfolded;
    desk.refresh();
  };
  const name = map && desk.host ? switcher(map, desk) : nothing;
  return html`<div class="bar">
    ${desk.host ? html`<div class="panel title"><slot name="internal-title"></slot>${name}</div>` : nothing}
    ${
      map
        ? html`${searchBox(map, desk)}
            <div class="panel unfolder">${iconButton("menu", "Panels and tools", unfold, desk.isUnfolded)}</div>
            ${tools(map, desk)}`
        : nothing
    }
  </div>`;
}
