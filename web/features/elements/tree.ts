import { untracked } from "@preact/signals-core";
import type { OutlinePage, OutlineRow } from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import type { Connection } from "../../viewer/connection.js";
import { mapState, type OpenMap } from "../../viewer/open-map.js";

/** This many rows are fetched beyond each end of the visible ones. */
const MARGIN = 20;
/** The settings store the tab under this name. */
export const ELEMENTS_TAB = "outline";

/** Holds the visible rows of a map's element tree. The worker holds the rest. */
class ElementTree {
  @reactive accessor page: OutlinePage | undefined;
  /** Keys act on the row with this index. */
  @reactive accessor active = 0;
  /** Is true when the active row should be scrolled into view. */
  @reactive accessor needsScroll = true;

  readonly #connection: Connection;
  readonly #fetching = new LatestOnly();
  #visible = { first: 0, count: 0 };
  #followed: string | undefined;

  constructor(map: OpenMap) {
    this.#connection = map.connection;
    map.watch(() => {
      if (map.ui.settings.tab === ELEMENTS_TAB) void this.#reveal(map.selection.selected?.id);
    });
    // A row says whether its item is shown.
    map.watch(() => {
      map.styling.shownRevision.read();
      if (untracked(() => this.page)) void this.#fetch();
    });
  }

  row(index: number): OutlineRow | undefined {
    return this.page?.rows[index - this.page.first];
  }

  #fetch(): Promise<void> {
    return this.#fetching.run(async () => {
      const { first, count } = this.#visible;
      const from = Math.max(first - MARGIN, 0);
      this.page = (await this.#connection.engine.ask("outline", from, count + 2 * MARGIN)) ?? this.page;
    });
  }

  show(first: number, count: number): void {
    if (first === this.#visible.first && count === this.#visible.count) return;
    this.#visible = { first, count };
    void this.#fetch();
  }

  activate(index: number): void {
    this.active = Math.max(Math.min(index, (this.page?.count ?? 0) - 1), 0);
    this.needsScroll = true;
  }

  async setOpen(index: number, isOpen: boolean): Promise<void> {
    this.active = index;
    await this.#connection.engine.ask("setOutlineOpen", index, isOpen);
    await this.#fetch();
  }

  /** Unfolds the tree down to the selected item. */
  async #reveal(id: string | undefined): Promise<void> {
    if (id === this.#followed) return;
    this.#followed = id;
    if (id === undefined || this.row(this.active)?.id === id) return;
    const index = await this.#connection.engine.ask("revealInOutline", id);
    await this.#fetch();
    if (typeof index === "number" && id === this.#followed) this.activate(index);
  }
}

export const treeOf = mapState((map) => new ElementTree(map));
