// This module is the entry to the code that is fetched when the table is first opened.

import { html, nothing } from "lit/html.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type {
  CellValue,
  Column,
  ColumnKind,
  TableKind,
  TablePage,
  TableQuery,
  TableRow,
} from "../../engine/protocol.js";
import { chip, iconButton } from "../../ui/controls.js";
import { amount, fixed } from "../../ui/format.js";
import { styleSheet } from "../../ui/style-sheet.js";
import { keysOf } from "../../util/collections.js";
import { attempt } from "../../viewer/attempt.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { visit } from "../../viewer/visit.js";
import { Listing, ROWS_PER_PAGE } from "./listing.js";
import styles from "./styles.css";

const TITLES: Record<TableKind, string> = {
  lanes: "Lanes",
  roads: "Roads",
  junctions: "Junctions",
  signals: "Signals",
};
/** Numbers are shown in the units that a filter takes them in. */
const UNITS: Partial<Record<ColumnKind, string>> = { length: "m", speed: "m/s" };
const sheet = styleSheet(styles);

function shown(value: CellValue, kind: ColumnKind | undefined): string {
  if (typeof value !== "number") return String(value ?? "");
  if (value === Infinity) return "∞";
  if (kind === "speed") return `${fixed(value, 2)} (${fixed(value * 3.6, 0)} km/h)`;
  return fixed(value, kind === "count" ? 0 : 3);
}

export class ListingWithPanel extends Listing {
  constructor(map: OpenMap) {
    super(map);
    map.ui.addStyles(sheet);
  }

  #heading(query: TableQuery, { name, kind }: Column, index: number) {
    const isFalling = query.order?.[0] === index ? query.order[1] : undefined;
    const sort = () => {
      this.ask({ ...query, order: [index, isFalling === false] });
    };
    return html`<th
      class=${kind}
      scope="col"
      aria-sort=${isFalling === undefined ? nothing : isFalling ? "descending" : "ascending"}
    >
      <button @click=${sort}>${name} <span class="quiet">${UNITS[kind]}</span></button>
    </th>`;
  }

  #row({ item, cells, position }: TableRow, columns: Column[]) {
    const { map } = this;
    const go = (place: TableRow["position"]) => (event: Event) => {
      event.stopPropagation();
      void (place ? visit(map, item, place) : map.selection.selectAndFit(item));
    };
    const cell = ({ value, position: own }: TableRow["cells"][number], index: number) => {
      const [kind, place] = [columns[index]?.kind, index === 0 ? position : own];
      const text = shown(value, kind);
      return html`<td class=${kind ?? ""}>
        ${own || index === 0 ? html`<button @click=${go(place)}>${text}</button>` : text}
      </td>`;
    };
    return html`<tr aria-current=${item === map.selection.selected?.id} @click=${go(position)}>
      ${cells.map(cell)}
    </tr>`;
  }

  #table(query: TableQuery, { columns, rows, first }: TablePage & { first: number }) {
    // Another page starts at its top.
    return keyed(
      first,
      html`<div class="text">
        <table>
          <thead>
            <tr>
              ${columns.map((column, index) => this.#heading(query, column, index))}
            </tr>
          </thead>
          <tbody>
            ${rows.map((row) => this.#row(row, columns))}
          </tbody>
        </table>
      </div>`,
    );
  }

  #pager(query: TableQuery) {
    if (!this.page) return nothing;
    const { first, count, total, rows } = this.page;
    const turn = (label: string, to: number) =>
      html`<button class="link" ?disabled=${to < 0 || to >= count} @click=${this.ask.bind(this, query, to)}>
        ${label}
      </button>`;
    const range = `${amount(first + 1)} to ${amount(first + rows.length)}`;
    return html`<span class="quiet" role="status">${amount(count)} of ${amount(total)}</span>
      ${count > ROWS_PER_PAGE ? html`${turn("Earlier", first - ROWS_PER_PAGE)} ${range} ${turn("Later", first + ROWS_PER_PAGE)}` : nothing}
      <button class="link" @click=${() => attempt(this.map.ui, () => this.save(query))}>Save CSV</button>`;
  }

  pane() {
    const { query, page, failure } = this;
    if (!query) return nothing;
    const choose = (kind: TableKind) =>
      chip(TITLES[kind], kind === query.kind, this.ask.bind(this, { kind, filter: "", order: null }, 0));
    const filter = ({ target }: { target: HTMLInputElement }) => {
      this.ask({ ...query, filter: target.value });
    };
    return html`<section class="source listing" aria-label="Table">
      <header>
        ${keysOf(TITLES).map(choose)}
        <input
          type="search"
          aria-label="Filter the table"
          placeholder=${query.kind === "lanes" ? "min_radius < 30 and type = driving" : "column = value"}
          spellcheck="false"
          autocapitalize="off"
          .value=${live(query.filter)}
          @input=${filter}
        />
        ${this.#pager(query)} ${iconButton("close", "Close the table", this.toggle.bind(this))}
      </header>
      ${page ? this.#table(query, page) : html`<p class="status quiet" role="status">${failure ?? "Measuring…"}</p>`}
    </section>`;
  }

  layer() {
    return this.isMarking ? this.marks.canvas : nothing;
  }
}
