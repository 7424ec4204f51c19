import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Summary } from "../../generated/Summary.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { checkbox, iconButton } from "./controls.js";
import { amount, fixed } from "./format.js";
import { row, table } from "./table.js";

const FORMATS: Partial<Record<string, string>> = {
  opendrive: "OpenDRIVE",
  lanelet2: "Lanelet2",
  vectormap: "Vector Map",
};
/** A file can make up a type for every lane. */
const MOST_TYPES = 40;

const kilometres = (metres: number) => `${fixed(metres / 1000, metres < 1e5 ? 3 : 1)} km`;

/** Where its coordinates and heights come from. */
function origins({ info, request, hasTerrain }: OpenMap, { shelf }: Desk) {
  const drape = (isDraped: boolean) => {
    void shelf.reopen({ isDraped }, false);
  };
  return html`<p>${info.coordinates}</p>
    ${info.terrain === null ? nothing : html`<p>${info.terrain}</p>`}
    ${hasTerrain ? checkbox("Lay the map on the ground", request.isDraped, drape) : nothing}`;
}

/** Shown unasked where the reader had a choice to make. */
export function introduction(map: OpenMap, desk: Desk) {
  const { info, isIntroduced } = map;
  if (isIntroduced || desk.settings.tab !== "none" || (info.format !== "lanelet2" && info.terrain === null))
    return nothing;
  const dismiss = () => {
    desk.run(() => (map.isIntroduced = true));
  };
  return html`<aside class="panel card introduction foldable" aria-label="Coordinates">
    <div class="prose">${origins(map, desk)}</div>
    ${iconButton("close", "Put this away", dismiss)}
  </aside>`;
}

function measures({ header, georeference, extent, middle, laneLengths }: Summary) {
  const span = ([least, most]: number[][], axis: number) =>
    row("xyz".charAt(axis), `${fixed(least?.[axis] ?? 0, 1)} to ${fixed(most?.[axis] ?? 0, 1)} m`);
  const lengths = laneLengths.slice(0, MOST_TYPES).map(([type, metres]) => row(type || "no type", kilometres(metres)));
  const total = laneLengths.reduce((sum, [, metres]) => sum + metres, 0);
  return html`${table([row("All lanes", kilometres(total)), ...lengths], "Length of lane centres")}
  ${table(
    [
      ...(extent ? [0, 1, 2].map((axis) => span(extent, axis)) : []),
      middle ? row("Middle", middle.map((angle) => fixed(angle, 6)).join(", ")) : nothing,
    ],
    "Extent",
  )}
  ${
    georeference === null
      ? nothing
      : html`<div class="prose">
          <p class="caption">Georeference</p>
          <code>${georeference}</code>
        </div>`
  }
  ${table(
    header.map(([key, value]) => row(key, value)),
    "Header",
  )}`;
}

const tallies = (counts: Record<string, number>) =>
  Object.entries(counts).map(([name, count]) => row(name.replaceAll("_", " "), amount(count)));

function storedPictures(desk: Desk) {
  if (desk.pictures.length === 0) return nothing;
  const rows = desk.pictures.map(({ name, bytes }) => row(name || "Map", `${fixed(bytes / 1e6, 1)} MB`));
  return html`${table(rows, "Pictures kept in this browser")}
    <div class="prose">
      <p class="quiet">
        Large maps reopen at once from these.
        <button class="link" @click=${() => desk.clearPictures()}>Clear them</button>
      </p>
    </div>`;
}

function panel(map: OpenMap, desk: Desk) {
  const { info, summary } = map;
  return html`<div class="facts" tabindex="0">
    <div class="prose">
      <h2>${info.name || map.name}</h2>
      <p class="quiet">${FORMATS[info.format]} ${info.revision}</p>
      ${origins(map, desk)}
    </div>
    ${table(tallies(info.undrawn), "Not drawn")} ${table(tallies(info.counts), "In the file")}
    ${summary ? measures(summary) : html`<p class="status quiet">Measuring…</p>`} ${storedPictures(desk)}
  </div>`;
}

export const summaryPanel = (map: OpenMap, desk: Desk) =>
  guard([map, map.summary, desk.pictures, desk.shelf.loading === undefined], () => panel(map, desk));
