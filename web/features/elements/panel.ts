import { html, nothing } from "lit/html.js";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import type { OutlineRow } from "../../engine/protocol.js";
import { keepFocus, keyedList } from "../../ui/controls.js";
import { amount, cssText } from "../../ui/format.js";
import { type Icon, icon } from "../../ui/icons.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { toggleHidden, toggleIsolated } from "../layers/commands.js";
import { ELEMENTS_TAB, treeOf } from "./tree.js";

const ROW_PIXELS = 26;
/** Browsers allow no taller box. Beyond this height, a pixel of scrolling passes more than a pixel of rows. */
const MAX_HEIGHT_PIXELS = 15e6;
/** This many rows fill the tallest screen, so a resize needs no fetch. */
const VISIBLE_ROWS = 80;

/** Returns how many pixels of rows a pixel of scrolling passes. */
function gearing(tree: Element, count: number): number {
  const height = count * ROW_PIXELS;
  return height > MAX_HEIGHT_PIXELS ? (height - tree.clientHeight) / (MAX_HEIGHT_PIXELS - tree.clientHeight) : 1;
}

function onScroll(map: OpenMap, tree: HTMLElement): void {
  const elements = treeOf(map);
  const passed = tree.scrollTop * gearing(tree, elements.page?.count ?? 0);
  tree.style.setProperty("--shift", `${String(tree.scrollTop - passed)}px`);
  elements.show(Math.floor(passed / ROW_PIXELS), VISIBLE_ROWS);
}

function enter(map: OpenMap, index: number, { id, isOpen }: OutlineRow): void {
  treeOf(map).activate(index);
  void (id === null ? treeOf(map).setOpen(index, !isOpen) : map.selection.selectAndFit(id));
}

function onKey(map: OpenMap, event: KeyboardEvent): void {
  const elements = treeOf(map);
  const { active, page } = elements;
  const row = elements.row(active);
  const screenful = Math.floor((event.currentTarget as Element).clientHeight / ROW_PIXELS);
  const moves: Partial<Record<string, number>> = {
    ArrowDown: active + 1,
    ArrowUp: active - 1,
    PageDown: active + screenful,
    PageUp: active - screenful,
    Home: 0,
    End: page?.count ?? 0,
    ArrowRight: row?.isOpen ? active + 1 : active,
    ArrowLeft: row?.parent ?? active,
  };
  const next = moves[event.key];
  // In the tree, these keys act on the active row and not on the selection.
  const toggle = event.ctrlKey || event.metaKey ? undefined : { h: toggleHidden, i: toggleIsolated }[event.key];
  if (row?.isOpen === { ArrowRight: false, ArrowLeft: true }[event.key] && row)
    void elements.setOpen(active, !row.isOpen);
  else if (next !== undefined) elements.activate(next);
  else if (row && (event.key === "Enter" || event.key === " ")) enter(map, active, row);
  else if (toggle && row?.id) toggle(map, row.id);
  else return;
  event.preventDefault();
}

function switches(map: OpenMap, id: string) {
  const { visibility } = map.styling;
  const button = (name: Icon, label: string, isOn: boolean, toggle: typeof toggleHidden) => {
    const click = (event: Event) => {
      event.stopPropagation();
      toggle(map, id);
    };
    return html`<button
      class="icon"
      tabindex="-1"
      title=${label}
      aria-label=${label}
      aria-pressed=${isOn}
      @mousedown=${keepFocus}
      @click=${click}
    >
      ${icon(name)}
    </button>`;
  };
  const isHidden = visibility.hidden.includes(id);
  return [
    button("isolate", "Isolate (I)", visibility.isolated.includes(id), toggleIsolated),
    button(isHidden ? "hidden" : "eye", "Hide (H)", isHidden, toggleHidden),
  ];
}

function treeItem(map: OpenMap, row: OutlineRow, index: number) {
  const [elements, { selection }] = [treeOf(map), map];
  const { id, title, note, depth, isOpen, isShown } = row;
  const fold = (event: Event) => {
    if (isOpen === null) return;
    event.stopPropagation();
    void elements.setOpen(index, !isOpen);
  };
  const choose = () => {
    enter(map, index, row);
  };
  return html`<div
    role="treeitem"
    id="row-${index}"
    class=${classMap({ group: id === null, active: index === elements.active, absent: !isShown })}
    .style=${cssText({ "--row": index, "--depth": depth })}
    aria-level=${depth + 1}
    aria-expanded=${isOpen ?? nothing}
    aria-selected=${id === selection.selected?.id}
    @click=${choose}
  >
    <span class="fold" @click=${fold}>${isOpen === null ? nothing : icon(isOpen ? "down" : "right")}</span>
    <span class="name">${title}</span>
    <span class="quiet" title=${note}>${id === null ? amount(Number(note)) : note}</span>
    ${id === null ? nothing : switches(map, id)}
  </div>`;
}

function tree(map: OpenMap) {
  const { page, active } = treeOf(map);
  if (page?.count === 0) return html`<p class="status quiet">The map holds nothing.</p>`;
  const first = page?.first ?? 0;
  const scroll = ({ target }: { target: HTMLElement }) => {
    onScroll(map, target);
  };
  const key = (event: KeyboardEvent) => {
    onKey(map, event);
  };
  return html`<div
    role="tree"
    tabindex="0"
    aria-label="Elements"
    aria-busy=${!page}
    aria-activedescendant=${treeOf(map).row(active) ? `row-${String(active)}` : nothing}
    .style=${cssText({ "--row-height": `${String(ROW_PIXELS)}px` })}
    @scroll=${scroll}
    @keydown=${key}
  >
    <div
      class="rows"
      .style=${cssText({ height: `${String(Math.min((page?.count ?? 0) * ROW_PIXELS, MAX_HEIGHT_PIXELS))}px` })}
    >
      ${keyedList(
        page?.rows ?? [],
        (_, index) => first + index,
        (row, index) => treeItem(map, row, first + index),
      )}
    </div>
  </div>`;
}

export const elementsPanel = (map: OpenMap) => keyed(map, tree(map));

const settled = new WeakSet<Element>();

/** Scrolls to the active row when it has moved, or when the tree is new in the page. */
export function scrollToActive(map: OpenMap): void {
  const elements = treeOf(map);
  const tree = map.ui.settings.tab === ELEMENTS_TAB ? map.ui.find("[role=tree]") : null;
  if (!tree || (settled.has(tree) && !elements.needsScroll)) return;
  settled.add(tree);
  elements.needsScroll = false;
  const gear = gearing(tree, elements.page?.count ?? 0);
  const [top, passed] = [elements.active * ROW_PIXELS, tree.scrollTop * gear];
  const nearest = Math.min(Math.max(passed, top + ROW_PIXELS - tree.clientHeight), top);
  const isFar = Math.abs(nearest - passed) > 2 * ROW_PIXELS;
  tree.scrollTop = (isFar ? top - tree.clientHeight / 2 : nearest) / gear;
  onScroll(map, tree);
}
