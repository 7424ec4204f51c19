import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { OpenMap } from "../open-map.js";

const FORMATS: Partial<Record<string, string>> = {
  opendrive: "OpenDRIVE",
  lanelet2: "Lanelet2",
  vectormap: "Vector Map",
};

/** Starts open where the reader had a choice to make. */
export function about({ info, request, hasTerrain }: OpenMap, drape: (isDraped: boolean) => void) {
  const toggle = ({ target }: { target: HTMLInputElement }) => {
    drape(target.checked);
  };
  const choice = html`<label
    ><input type="checkbox" .checked=${live(request.isDraped)} @change=${toggle} /> Lay the map on the ground</label
  >`;
  return html`<details class="panel about" ?open=${info.format === "lanelet2" || info.terrain !== null}>
    <summary>${FORMATS[info.format]} ${info.revision} <span class="quiet">${info.counts.lanes} lanes</span></summary>
    <p>${info.coordinates}</p>
    ${info.terrain === null ? nothing : html`<p>${info.terrain}</p>`} ${hasTerrain ? choice : nothing}
  </details>`;
}
