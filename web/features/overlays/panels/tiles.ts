// Asks before a tile server is told where the map lies, and credits what is shown.

import { html, nothing } from "lit/html.js";
import { IS_SAVED_PAGE } from "../../../assets.js";
import { messageOf } from "../../../util/message-of.js";
import type { Overlays } from "../overlays.js";
import { hostOf } from "../tile-source.js";
import { sentence } from "./reading.js";

export function tilesForm(overlays: Overlays) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const [address, credit] = (event.target as HTMLFormElement).querySelectorAll("input");
    try {
      overlays.addTiles(address?.value ?? "", credit?.value.trim() ?? "");
    } catch (error) {
      address?.setCustomValidity(sentence(messageOf(error)));
      address?.reportValidity();
    }
  };
  const clear = ({ target }: { target: HTMLInputElement }) => {
    target.setCustomValidity("");
  };
  return html`<form class="prose" aria-label="Background tiles" @submit=${submit}>
    <input
      type="text"
      aria-label="Address of the tiles"
      placeholder="https://…/{z}/{x}/{y}.png or ….pmtiles"
      required
      @input=${clear}
    />
    <input type="text" aria-label="Attribution of the tiles" placeholder="Attribution, as the server asks for" />
    <p class="caption">The server will learn where this map lies.</p>
    <div class="chips">
      <button class="chip">Fetch tiles</button>
      <button class="chip" type="button" @click=${() => (overlays.isAskingForTiles = false)}>Cancel</button>
    </div>
  </form>`;
}

export function consent({ datasets, map }: Overlays) {
  const dataset = datasets.find(({ awaitsConsent }) => awaitsConsent);
  if (dataset?.address === undefined || IS_SAVED_PAGE || !map.isGeoreferenced) return nothing;
  return html`<section class="panel consent" aria-label="Background tiles">
    <p>Show background tiles from <b>${hostOf(dataset.address)}</b>? That server will learn where this map lies.</p>
    <div class="chips">
      <button class="chip" @click=${dataset.setShown.bind(dataset, true)}>Show tiles</button>
      <button class="chip" @click=${dataset.setShown.bind(dataset, false)}>Not now</button>
    </div>
  </section>`;
}

export function attribution({ datasets }: Overlays) {
  const shown = datasets.filter(({ isShown, summary }) => isShown && summary);
  const credits = new Set(shown.flatMap(({ attribution, tiles }) => [attribution, tiles?.attribution]).filter(Boolean));
  return credits.size > 0 ? html`<p class="attribution" role="note">${[...credits].join(" · ")}</p>` : nothing;
}
