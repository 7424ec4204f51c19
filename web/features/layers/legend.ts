import { html, nothing } from "lit/html.js";
import type { Legend } from "../../engine/protocol.js";
import { cssText } from "../../ui/format.js";
import type { OpenMap } from "../../viewer/open-map.js";

const swatch = ([title, colour]: [string, string]) =>
  html`<li><span class="swatch" .style=${cssText({ background: colour })}></span><span>${title}</span></li>`;

function scale({ gradient, ticks }: Legend) {
  const style = { background: `linear-gradient(to right, ${gradient.join()})` };
  return html`<div class="gradient" data-colours=${gradient.join()} .style=${cssText(style)}></div>
    <p class="ticks">${ticks.map((tick) => html`<span>${tick}</span> `)}</p>`;
}

const entry = (legend: Legend) =>
  html`<div>
    <h2>${legend.title}</h2>
    ${legend.gradient.length > 0 ? scale(legend) : nothing}
    ${
      legend.swatches.length > 0
        ? html`<ul>
            ${legend.swatches.map(swatch)}
          </ul>`
        : nothing
    }
  </div>`;

export function legends({ styling: { colourLegend, layerLegends }, ui }: OpenMap) {
  const all = colourLegend ? [colourLegend, ...layerLegends] : layerLegends;
  return all.length > 0
    ? html`<section class="panel legend ${ui.isApp ? "" : "covering"}" aria-label="Legend" tabindex="0">
        ${all.map(entry)}
      </section>`
    : nothing;
}
