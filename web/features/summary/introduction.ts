import { html, nothing } from "lit/html.js";
import { checkbox, iconButton } from "../../ui/controls.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { factsOf } from "./facts.js";

/** Says where the map's coordinates and heights come from. */
export function origins({ info, hasTerrain }: OpenMap, { maps }: Viewer) {
  const drape = (isDraped: boolean) => {
    void maps.reopen({ isDraped }, false);
  };
  return html`<p>${info.coordinates}</p>
    ${info.terrain === null ? nothing : html`<p>${info.terrain}</p>`}
    ${hasTerrain ? checkbox("Drape on terrain", maps.readingOptions.isDraped, drape) : nothing}`;
}

/** This note is shown unasked if the reader had to choose the coordinates or the terrain. */
export function introduction(map: OpenMap, viewer: Viewer) {
  const [{ info, format, ui }, facts] = [map, factsOf(map)];
  if (
    facts.isIntroduced ||
    ui.settings.tab !== "none" ||
    (!format.capabilities.takesProjector && info.terrain === null)
  )
    return nothing;
  const dismiss = () => {
    facts.isIntroduced = true;
  };
  return html`<aside class="panel card introduction foldable" aria-label="Coordinates">
    <div class="prose">${origins(map, viewer)}</div>
    ${iconButton("close", "Close the note", dismiss)}
  </aside>`;
}
