// This module is the entry to the code that is fetched for the first comparison.

import { html, nothing } from "lit/html.js";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import type { ChangeKind, Compared, ListedChange, Quote } from "../../engine/protocol.js";
import { bringIntoView } from "../../ui/bring-into-view.js";
import { chip, iconButton } from "../../ui/controls.js";
import { amount, cssText } from "../../ui/format.js";
import { styleSheet } from "../../ui/style-sheet.js";
import { keysOf, toggled } from "../../util/collections.js";
import { reactive } from "../../util/reactive.js";
import { attempt } from "../../viewer/attempt.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { noteEditor, noteSign, reportBar } from "../report/panel.js";
import { MAX_REPORTED_BYTES, type Reportable } from "../report/saving.js";
import { oldVersionChoice, openVersions } from "./choice.js";
import { Comparison, KINDS, MODES } from "./comparison.js";
import styles from "./styles.css";
import { textsPane } from "./texts.js";

const ROWS_PER_PAGE = 100;
const sheet = styleSheet(styles);

const subjectOf = ({ change }: ListedChange) => ({
  kind: change.kind,
  topic: change.subject,
  message: change.message,
  item: change.new,
  position: change.position,
});

/** Both versions often have one name. */
const labelled = (sides: Quote[][]) =>
  sides.flatMap((quotes, side) =>
    quotes.map((quote) => ({ ...quote, file: `${quote.file} (${side === 0 ? "old" : "new"})` })),
  );

export class ComparisonWithPanels extends Comparison {
  @reactive private accessor kinds = KINDS;
  @reactive private accessor rows = ROWS_PER_PAGE;
  /** The old version is shown left of this many percent of the width. */
  @reactive private accessor divide = 50;

  constructor(map: OpenMap) {
    super(map);
    map.ui.addStyles(sheet);
  }

  copyFor(map: OpenMap): ComparisonWithPanels {
    const copy = new ComparisonWithPanels(map);
    [copy.kinds, copy.rows, copy.divide] = [this.kinds, this.rows, this.divide];
    copy.takeOver(this);
    return copy;
  }

  get #listed(): ListedChange[] {
    return this.result?.changes.filter(({ change }) => this.kinds.includes(change.kind)) ?? [];
  }

  #go(listed: ListedChange): void {
    this.rows = Math.max(this.rows, this.#listed.indexOf(listed) + 1);
    void attempt(this.map.ui, () => this.visit(listed));
  }

  #step(direction: number): void {
    const listed = this.#listed;
    const at = this.current ? listed.indexOf(this.current) : -1;
    const next = listed.at(at < 0 ? 0 : (at + direction) % listed.length);
    if (next) this.#go(next);
  }

  #swatch(kind: ChangeKind) {
    return html`<span class="kind" .style=${cssText({ background: this.colourOf(kind) })}></span>`;
  }

  #row(listed: ListedChange) {
    const [isCurrent, subject] = [listed === this.current, subjectOf(listed)];
    return html`<li>
      <button
        aria-current=${isCurrent}
        ${isCurrent ? ref(bringIntoView) : nothing}
        @click=${this.#go.bind(this, listed)}
      >
        ${this.#swatch(subject.kind)} ${subject.message} ${noteSign(this.map, subject)}
      </button>
      ${isCurrent ? noteEditor(this.map, subject) : nothing}
    </li>`;
  }

  #reportable({ changes }: Compared): Reportable<ListedChange> {
    const indices = new Map(changes.map((change, index) => [change, index]));
    return {
      title: `Changes from ${this.old?.name ?? ""} to ${this.map.name}`,
      suffix: "changes",
      all: changes,
      listed: this.#listed,
      subjectOf,
      changeIndexOf: (change) => indices.get(change),
      quote: async (chosen) => (await this.quote(chosen, MAX_REPORTED_BYTES, 1)).map(labelled),
    };
  }

  #changes(result: Compared) {
    const [listed, total] = [this.#listed, result.counts.reduce((sum, count) => sum + count)];
    if (total === 0) return html`<p class="status">No changes</p>`;
    const kind = (name: ChangeKind, index: number) =>
      html`<button
        class="chip"
        aria-pressed=${this.kinds.includes(name)}
        @click=${() => (this.kinds = toggled(this.kinds, name))}
      >
        ${this.#swatch(name)} ${amount(result.counts[index] ?? 0)} ${name}
      </button>`;
    const more = html`<li><button class="link" @click=${() => (this.rows += ROWS_PER_PAGE)}>Show more</button></li>`;
    const unlisted = html`<li>
      <p class="status quiet">
        And ${amount(total - result.changes.length)} more, which <code>roadlens diff</code> lists.
      </p>
    </li>`;
    return html`<div class="prose">
        <div class="chips">${KINDS.map((name, index) => (result.counts[index] ? kind(name, index) : nothing))}</div>
      </div>
      <ul class="groups" aria-label="List of changes">
        ${listed.slice(0, this.rows).map((each) => this.#row(each))}
        ${listed.length > this.rows ? more : total > result.changes.length ? unlisted : nothing}
      </ul>
      ${reportBar(this.map, this.#reportable(result))}`;
  }

  #controls(viewer: Viewer) {
    const { old, map } = this;
    if (!old) return nothing;
    const setTolerance = ({ target }: { target: HTMLInputElement }) => {
      if (target.reportValidity()) this.setTolerance(target.valueAsNumber);
    };
    const swap = () => {
      openVersions(map.request.files, old.files, this.settings, viewer);
    };
    return html`<div class="prose">
      <p class="quiet names">
        From <b>${old.name}</b> to
        <b>${map.name}</b> ${map.ui.isApp ? html`<button class="lane" @click=${swap}>Swap</button>` : nothing}
      </p>
      <div class="chips">
        ${keysOf(MODES).map((mode) => chip(MODES[mode], mode === this.mode, () => (this.mode = mode)))}
        <label
          >Tolerance
          <input
            type="number"
            required
            min="0.001"
            step="any"
            .value=${String(this.tolerance)}
            @change=${setTolerance}
          />
          m</label
        >
      </div>
    </div>`;
  }

  card(viewer: Viewer) {
    const { outcome, result, old, map } = this;
    if (!this.isOpen || map.ui.isBare) return nothing;
    const isChoosing = map.ui.isApp && !old && (!this.source || outcome !== undefined);
    const step = (label: string, direction: number) =>
      html`<button class="link" @click=${this.#step.bind(this, direction)}>${label}</button>`;
    return html`<section class="panel card changes tool-form covering" aria-label="Changes">
      <header>
        <p>Changes</p>
        ${this.#listed.length > 0 ? [step("Previous", -1), step("Next", 1)] : nothing}
        ${iconButton("close", "Close the comparison", this.toggle.bind(this))}
      </header>
      ${outcome instanceof Error ? html`<div class="prose"><p class="caution" role="alert">${outcome.message}</p></div>` : nothing}
      ${isChoosing ? oldVersionChoice(this, map, viewer) : this.#controls(viewer)}
      ${this.source && !outcome ? html`<p class="status quiet">Comparing…</p>` : nothing}
      ${result ? this.#changes(result) : nothing}
    </section>`;
  }

  /** These lie over the map: the old version, the marks, and the handle of the swipe. */
  layers() {
    const { old, mode } = this;
    if (!old) return nothing;
    const edge = `${String(mode === "swipe" ? this.divide : 100)}%`;
    const slide = ({ target }: { target: HTMLInputElement }) => (this.divide = target.valueAsNumber);
    old.canvas.dataset.fraction = String(parseFloat(edge) / 100);
    old.canvas.style.clipPath = `polygon(0 0, ${edge} 0, ${edge} 100%, 0 100%)`;
    const handle = html`<div class="swipe" .style=${cssText({ "--edge": edge })}>
      <input
        type="range"
        aria-label="Edge between old and new"
        step="0.5"
        .value=${live(String(this.divide))}
        @input=${slide}
      />
    </div>`;
    return html`${mode === "new" ? nothing : old.canvas} ${this.marks.canvas} ${mode === "swipe" ? handle : nothing}`;
  }

  texts() {
    return textsPane(this);
  }
}
