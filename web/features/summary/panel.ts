import { html, nothing } from "lit/html.js";
import type { Summary } from "../../engine/protocol.js";
import { amount, fixed } from "../../ui/format.js";
import { row, table } from "../../ui/table.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { factsOf, type MapFacts } from "./facts.js";
import { origins } from "./introduction.js";

/** A file can make up a type for every lane. */
const MAX_TYPES = 40;

const kilometres = (metres: number) => `${fixed(metres / 1000, metres < 1e5 ? 3 : 1)} km`;

const countRows = (counts: Record<string, number>) =>
  Object.entries(counts).map(([name, count]) => row(name.replaceAll("_", " "), amount(count)));

function size({ extent, laneLengths }: Summary) {
  const total = laneLengths.reduce((sum, [, metres]) => sum + metres, 0);
  const sides = extent && [0, 1].map((axis) => amount(Math.round((extent[1][axis] ?? 0) - (extent[0][axis] ?? 0))));
  const lengths = laneLengths.slice(0, MAX_TYPES).map(([type, metres]) => row(type || "no type", kilometres(metres)));
  return table(
    [sides ? row("Area", `${sides.join(" by ")} m`) : nothing, row("All lanes", kilometres(total)), ...lengths],
    "Size, and length of lane centres",
  );
}

function place({ georeference, extent, middle }: Summary) {
  const span = ([least, most]: number[][], axis: number) =>
    row("xyz".charAt(axis), `${fixed(least?.[axis] ?? 0, 1)} to ${fixed(most?.[axis] ?? 0, 1)} m`);
  const rows = [
    ...(extent ? [0, 1, 2].map((axis) => span(extent, axis)) : []),
    ...(middle ? [row("Middle", middle.map((angle) => fixed(angle, 6)).join(", "))] : []),
  ];
  const definition = html`<div class="prose">
    <p class="caption">Georeference</p>
    <code>${georeference}</code>
  </div>`;
  return [table(rows, "Extent"), georeference === null ? nothing : definition];
}

function tileCache(facts: MapFacts) {
  if (facts.cached.length === 0) return nothing;
  const rows = facts.cached.map(({ name, bytes }) => row(name || "Map", `${fixed(bytes / 1e6, 1)} MB`));
  return html`${table(rows, "Tile cache")}
    <div class="prose">
      <p class="quiet">
        Large maps reopen at once from this browser's cache.
        <button class="link" @click=${() => facts.clearCache()}>Clear the cache</button>
      </p>
    </div>`;
}

export function summaryPanel(map: OpenMap, viewer: Viewer) {
  const [{ info }, facts] = [map, factsOf(map)];
  const { summary } = facts;
  return html`<div class="facts" tabindex="0">
    <div class="prose">
      <h2>${info.name || map.name}</h2>
      <p class="quiet">${map.format.title} ${info.revision}</p>
      ${origins(map, viewer)}
    </div>
    ${summary ? size(summary) : html`<p class="status quiet">Measuring…</p>`}
    ${table(countRows(info.counts), "In the file")} ${summary ? place(summary) : nothing}
    ${table(countRows(info.undrawn), "Not drawn")}
    ${table(summary?.header.map(([key, value]) => row(key, value)) ?? [], "Header")} ${tileCache(facts)}
  </div>`;
}
