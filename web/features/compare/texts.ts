// Shows a change's source text in both versions, side by side.

import { html, nothing } from "lit/html.js";
import { keyed } from "lit/directives/keyed.js";
import type { Quote } from "../../engine/protocol.js";
import { iconButton } from "../../ui/controls.js";
import type { Comparison } from "./comparison.js";

/** A line that the other version's text lacks is marked. */
function column(title: string, quotes: Quote[], others: Quote[]) {
  const known = new Set(others.flatMap(({ text }) => text.split("\n").map((line) => line.trim())));
  const line = (text: string) => (known.has(text.trim()) ? `${text}\n` : html`<mark>${`${text}\n`}</mark>`);
  const quote = ({ file, line: number, text }: Quote) =>
    html`<p class="caption">${file}, line ${number}</p>
      <pre>${text.split("\n").map(line)}</pre>`;
  return html`<div role="group" aria-label=${title} tabindex="0">
    <h2>${title}</h2>
    ${quotes.length > 0 ? quotes.map(quote) : html`<p class="quiet">There is no text for it in this version.</p>`}
  </div>`;
}

export function textsPane(comparison: Comparison) {
  const { quotes, current } = comparison;
  if (!quotes?.flat().length || !current) return nothing;
  const [before = [], after = []] = quotes;
  return html`<section class="source versions" aria-label="Both texts">
    <header>
      <h2>Change</h2>
      <span class="quiet">${current.change.message}</span>
      ${iconButton("close", "Close the texts", () => (comparison.quotes = undefined))}
    </header>
    <div class="text">${keyed(quotes, [column("Old", before, after), column("New", after, before)])}</div>
  </section>`;
}
