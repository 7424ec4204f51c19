import { html, nothing } from "lit/html.js";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { commandButton } from "../../viewer/controls.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { sourceOf } from "./source-view.js";

export const toggleSource = (map: OpenMap) => sourceOf(map).setOpen(!sourceOf(map).isOpen);

export function sourcePanel(map: OpenMap) {
  const source = sourceOf(map);
  const { isOpen, excerpt, editor } = source;
  if (!isOpen) return nothing;
  const turn = (label: string, focus: number | null | undefined) =>
    html`<button class="link" ?disabled=${typeof focus !== "number"} @click=${() => source.scrollTo(focus ?? 0)}>
      ${label}
    </button>`;
  const mount = (parent: Element | undefined) => {
    // Lit gives a reference before its element is in the page, and the editor must be there to measure itself.
    queueMicrotask(() => {
      if (parent && excerpt && !(editor instanceof Error)) editor?.show(excerpt, parent);
    });
  };
  const [first, last] = [excerpt?.lines[0], excerpt?.lines.at(-1)];
  const extent = first === last ? `line ${String(first)}` : `lines ${String(first)} to ${String(last)}`;
  return html`<section class="source" aria-label="Source">
    <header>
      <h2>Source</h2>
      <span class="quiet">${excerpt?.file} ${editor instanceof Error ? editor.message : excerpt && extent}</span>
      ${turn("Earlier", excerpt?.earlier)} ${turn("Later", excerpt?.later)}
      ${commandButton(map, toggleSource, "close", "Close the source")}
    </header>
    ${guard([excerpt], () => html`<div class="text" ${ref(mount)}></div>`)}
  </section>`;
}
