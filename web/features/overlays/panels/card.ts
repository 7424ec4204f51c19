// Lists the overlays of a map, each with its switches.

import { html, nothing } from "lit/html.js";
import { checkbox, iconButton, keyedList } from "../../../ui/controls.js";
import { counted } from "../../../ui/format.js";
import { Dataset } from "../dataset.js";
import { isBeingFetched, type Overlay } from "../overlay.js";
import type { Overlays } from "../overlays.js";
import { Recording } from "../recording.js";
import { datasetContents } from "./dataset.js";
import { factsOrProgress } from "./reading.js";
import { recordingContents } from "./recording.js";
import { tilesForm } from "./tiles.js";

/** Each tile of a cloud is an entry while it is being fetched. */
const MAX_BEING_FETCHED = 3;

function contents({ recordings }: Overlays, overlay: Overlay) {
  const { reading } = overlay;
  if (reading.state === "failed")
    return html`<p class="caution" role="alert">It cannot be shown: ${reading.cause}.</p>`;
  if (overlay instanceof Recording) return recordingContents(recordings, overlay);
  return overlay instanceof Dataset ? datasetContents(overlay) : factsOrProgress(reading, undefined);
}

function entry(overlays: Overlays, overlay: Overlay) {
  const { name } = overlay;
  return html`<div class="prose" role="group" aria-label=${name}>
    <div class="overlay-name">
      ${checkbox(name, overlay.isShown, overlay.setShown.bind(overlay))}
      ${iconButton("close", `Remove ${name}`, overlays.remove.bind(overlays, overlay))}
    </div>
    ${contents(overlays, overlay)}
  </div>`;
}

/** In an embedded viewer it folds away with the other panels, unless it has something to say. */
export function card(overlays: Overlays) {
  const { all, isFolded, isAskingForTiles } = overlays;
  if (all.length === 0 && !isAskingForTiles) return nothing;
  const isUrgent = all.some(({ reading }) => reading.state === "failed" || reading.state === "asking");
  const unlisted = new Set(all.filter(isBeingFetched).slice(MAX_BEING_FETCHED));
  const list = () => [
    isAskingForTiles ? tilesForm(overlays) : nothing,
    keyedList(
      all.filter((each) => !unlisted.has(each)),
      ({ slot }) => slot,
      (overlay) => entry(overlays, overlay),
    ),
    unlisted.size > 0 ? html`<p class="prose caption">And ${counted(unlisted.size, "more file")}</p>` : nothing,
  ];
  return html`<section class="panel card tool-form overlays ${isUrgent ? "" : "foldable"}" aria-label="Overlays">
    <header>
      <p>Overlays</p>
      <button class="link" aria-expanded=${!isFolded} @click=${() => (overlays.isFolded = !isFolded)}>
        ${isFolded ? "Show" : "Fold"}
      </button>
    </header>
    ${isFolded ? nothing : list()}
  </section>`;
}
