import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { OpenMap } from "../open-map.js";

const swatch = (colour: string, title: string) =>
  html`<li><span class="swatch" style=${styleMap({ background: colour })}></span><span>${title}</span></li>`;

export function legends({ showsArrows }: OpenMap) {
  if (!showsArrows) return nothing;
  return html`<section class="panel legend" aria-label="Legend">
    <h2>Arrows</h2>
    <ul>
      ${swatch("#fff", "Direction")} ${swatch("#56c2ff", "Successor")} ${swatch("#ffa630", "Lane change")}
    </ul>
  </section>`;
}
