import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { commands } from "../commands.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, type Run } from "./controls.js";

export function sourcePanel({ source }: OpenMap, run: Run) {
  const { isOpen, excerpt, editor } = source;
  if (!isOpen) return nothing;
  const turn = (label: string, focus: number | null | undefined) =>
    html`<button class="link" ?disabled=${typeof focus !== "number"} @click=${() => source.turnTo(focus ?? 0)}>
      ${label}
    </button>`;
  const mount = (parent: Element | undefined) => {
    // A reference is given before its element is in the page, where the editor can measure itself.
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
      ${commandButton(run, commands.source, "close", "Close the source")}
    </header>
    ${guard([excerpt], () => html`<div class="text" ${ref(mount)}></div>`)}
  </section>`;
}
