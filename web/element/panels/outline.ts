import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import type { OutlineRow } from "../../generated/OutlineRow.js";
import { type Command, toggleHidden, toggleIsolated } from "../commands.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { type Icon, icon, keepFocus } from "./controls.js";
import { cssText, amount } from "./format.js";

const ROW_PIXELS = 26;
/** Browsers make no taller box. Beyond it, a pixel of scrolling passes more than a pixel of rows. */
const TALLEST_PIXELS = 15e6;
/** Enough for the tallest screen, so that a resize needs no fetch. */
const ROWS_IN_SIGHT = 80;

/** How many pixels of rows a pixel of scrolling passes. */
function gearing(tree: Element, count: number): number {
  const height = count * ROW_PIXELS;
  return height > TALLEST_PIXELS ? (height - tree.clientHeight) / (TALLEST_PIXELS - tree.clientHeight) : 1;
}

function onScroll({ outline }: OpenMap, tree: HTMLElement): void {
  const passed = tree.scrollTop * gearing(tree, outline.page?.count ?? 0);
  tree.style.setProperty("--shift", `${String(tree.scrollTop - passed)}px`);
  outline.show(Math.floor(passed / ROW_PIXELS), ROWS_IN_SIGHT);
}

function enter(map: OpenMap, index: number, { id, isOpen }: OutlineRow): void {
  map.outline.activate(index);
  void (id === null ? map.outline.setOpen(index, !isOpen) : map.selection.visit(id));
}

function onKey(map: OpenMap, desk: Desk, event: KeyboardEvent): void {
  const { outline } = map;
  const { active, page } = outline;
  const row = outline.row(active);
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
  // Here these act on the row, not on the selection.
  const toggle = event.ctrlKey || event.metaKey ? undefined : { h: toggleHidden, i: toggleIsolated }[event.key];
  if (row?.isOpen === { ArrowRight: false, ArrowLeft: true }[event.key] && row)
    void outline.setOpen(active, !row.isOpen);
  else if (next !== undefined) outline.activate(next);
  else if (row && (event.key === "Enter" || event.key === " ")) enter(map, active, row);
  else if (toggle && row?.id) desk.run(toggle(row.id));
  else return;
  event.preventDefault();
}

function switches({ styling: { visibility } }: OpenMap, desk: Desk, id: string) {
  const button = (name: Icon, label: string, isOn: boolean, command: Command) => {
    const click = (event: Event) => {
      event.stopPropagation();
      desk.run(command);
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
    button("isolate", "Isolate (I)", visibility.isolated.includes(id), toggleIsolated(id)),
    button(isHidden ? "hidden" : "eye", "Hide (H)", isHidden, toggleHidden(id)),
  ];
}

function treeItem(map: OpenMap, desk: Desk, row: OutlineRow, index: number) {
  const { outline, selection } = map;
  const { id, title, note, depth, isOpen, isShown } = row;
  const fold = (event: Event) => {
    if (isOpen === null) return;
    event.stopPropagation();
    void outline.setOpen(index, !isOpen);
  };
  const choose = () => {
    enter(map, index, row);
  };
  return html`<div
    role="treeitem"
    id="row-${index}"
    class=${classMap({ group: id === null, active: index === outline.active, absent: !isShown })}
    .style=${cssText({ "--row": index, "--depth": depth })}
    aria-level=${depth + 1}
    aria-expanded=${isOpen ?? nothing}
    aria-selected=${id === selection.selected?.id}
    @click=${choose}
  >
    <span class="fold" @click=${fold}>${isOpen === null ? nothing : icon(isOpen ? "down" : "right")}</span>
    <span class="name">${title}</span>
    <span class="quiet" title=${note}>${id === null ? amount(Number(note)) : note}</span>
    ${id === null ? nothing : switches(map, desk, id)}
  </div>`;
}

function tree(map: OpenMap, desk: Desk) {
  const { page, active } = map.outline;
  if (page?.count === 0) return html`<p class="status quiet">The map holds nothing.</p>`;
  const first = page?.first ?? 0;
  const scroll = ({ target }: { target: HTMLElement }) => {
    onScroll(map, target);
  };
  const key = (event: KeyboardEvent) => {
    onKey(map, desk, event);
  };
  return html`<div
    role="tree"
    tabindex="0"
    aria-label="Outline"
    aria-busy=${!page}
    aria-activedescendant=${map.outline.row(active) ? `row-${String(active)}` : nothing}
    .style=${cssText({ "--row-height": `${String(ROW_PIXELS)}px` })}
    @scroll=${scroll}
    @keydown=${key}
  >
    <div
      class="rows"
      .style=${cssText({ height: `${String(Math.min((page?.count ?? 0) * ROW_PIXELS, TALLEST_PIXELS))}px` })}
    >
      ${repeat(
        page?.rows ?? [],
        (_, index) => first + index,
        (row, index) => treeItem(map, desk, row, first + index),
      )}
    </div>
  </div>`;
}

export function outlinePanel(map: OpenMap, desk: Desk) {
  const { outline, selection } = map;
  return keyed(
    map,
    guard([outline.page, outline.active, selection.selected, map.styling.visibility], () => tree(map, desk)),
  );
}

const settled = new WeakSet<Element>();

/** Scrolls to the active row when it has moved, or when the tree is new in the page. */
export function settleOutline(map: OpenMap, desk: Desk): void {
  const { outline } = map;
  const tree = desk.settings.tab === "outline" ? desk.find("[role=tree]") : null;
  if (!tree || (settled.has(tree) && !outline.isActiveSought)) return;
  settled.add(tree);
  outline.isActiveSought = false;
  const gear = gearing(tree, outline.page?.count ?? 0);
  const [top, passed] = [outline.active * ROW_PIXELS, tree.scrollTop * gear];
  const nearest = Math.min(Math.max(passed, top + ROW_PIXELS - tree.clientHeight), top);
  const isFar = Math.abs(nearest - passed) > 2 * ROW_PIXELS;
  tree.scrollTop = (isFar ? top - tree.clientHeight / 2 : nearest) / gear;
  onScroll(map, tree);
}
