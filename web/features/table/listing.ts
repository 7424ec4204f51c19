import type { TablePage, TableQuery } from "../../engine/protocol.js";
import { download, stemOf } from "../../io/download.js";
import { LatestOnly } from "../../util/latest-only.js";
import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import { CanvasMarks } from "../../viewer/canvas-marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { sourceOf } from "../source/source-view.js";

export const ROWS_PER_PAGE = 100;

/** Holds the rows of a table that are on screen. The worker holds the rest. */
export class Listing {
  /** Is undefined while the table is closed. */
  @reactive accessor query: TableQuery | undefined;
  @reactive accessor page: (TablePage & { first: number }) | undefined;
  /** Says why the filter is not understood. */
  @reactive accessor failure: string | undefined;
  @reactive accessor isMarking = false;
  readonly marks = new CanvasMarks();

  readonly #asking = new LatestOnly();
  #last: TableQuery = { kind: "lanes", filter: "", order: null };

  constructor(protected readonly map: OpenMap) {}

  get isBusy(): boolean {
    return this.#asking.isBusy;
  }

  toggle(): void {
    if (!this.query) void sourceOf(this.map).setOpen(false);
    this.ask(this.query ? undefined : this.#last);
  }

  async openWith(filter: string, showsFault: boolean): Promise<boolean> {
    const fallback = showsFault ? "lanes" : undefined;
    const kind = await this.map.connection.review.call("tableFor", filter).catch(() => fallback);
    if (!kind) return false;
    void sourceOf(this.map).setOpen(false);
    this.ask({ kind, filter, order: null });
    return true;
  }

  ask(query: TableQuery | undefined, first = 0): void {
    [this.query, this.#last] = [query, query ?? this.#last];
    void this.#asking.run(async () => {
      const { connection, styling } = this.map;
      let marked;
      try {
        const page = query && (await connection.review.call("tablePage", query, first, ROWS_PER_PAGE));
        marked = query?.filter.trim() ? await connection.review.call("tableMarks", query) : undefined;
        [this.page, this.failure] = [page && { ...page, first }, undefined];
      } catch (error) {
        [this.page, this.failure] = [undefined, messageOf(error)];
      }
      this.isMarking = marked !== undefined;
      this.marks.set([
        { colour: marked?.[0].legend.swatches[0]?.[1] ?? "", lines: marked?.[1].map((point) => [point]) ?? [] },
      ]);
      styling.impose("table", marked?.[0]);
    });
  }

  async save(query: TableQuery): Promise<void> {
    const { blob } = await this.map.connection.review.call("tableCsv", query);
    download(blob, `${stemOf(this.map.name)}-${query.kind}.csv`);
  }
}
