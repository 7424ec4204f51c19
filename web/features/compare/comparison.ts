import { MapVersion } from "../../engine/map-version.js";
import type { ChangeKind, Compared, ListedChange, Quote } from "../../engine/protocol.js";
import { carryVersion, fetchNamed, isCarried, overlayFiles } from "../../io/carried-files.js";
import { addressOf } from "../../io/map-source.js";
import { LatestOnly } from "../../util/latest-only.js";
import { causeOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import { CanvasMarks } from "../../viewer/canvas-marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { visit } from "../../viewer/visit.js";
import { quotesOf } from "../report/quotes.js";
import { sourceOf } from "../source/source-view.js";
import { OldVersion } from "./old-version.js";

const DEFAULT_TOLERANCE = 0.05;
const MAX_QUOTED_BYTES = 20_000;
export const MODES = { new: "New", old: "Old", swipe: "Swipe" };
/** The counts and the legend have this order. */
export const KINDS: ChangeKind[] = ["removed", "added", "moved", "changed"];

/** Only an edit opens a copy of a map in the worker of the copy before. */
const workerOf = ({ connection: { worker } }: OpenMap) => (worker instanceof MapVersion ? worker.worker : worker);

/** Holds how a map differs from an old version, and the user's view of that. */
export class Comparison {
  @reactive accessor isOpen = false;
  /** This names the old version, as the `compare` option does. It is empty while there is none. */
  @reactive accessor source = "";
  @reactive accessor old: OldVersion | undefined;
  @reactive accessor outcome: Compared | Error | undefined;
  @reactive accessor tolerance = DEFAULT_TOLERANCE;
  @reactive accessor mode: keyof typeof MODES = "new";
  @reactive accessor current: ListedChange | undefined;
  /** These are the current change's texts in the old and the new version. */
  @reactive accessor quotes: Quote[][] | undefined;
  readonly marks = new CanvasMarks();
  fetching: Promise<void> | undefined;

  readonly #working = new LatestOnly();
  #opening: AbortController | undefined;

  constructor(protected readonly map: OpenMap) {
    map.watch(() => {
      if (this.old) this.old.map = map;
    });
  }

  /** An edit changes nothing that the old version was read with, so that version is not read again. */
  protected takeOver({ map, mode, tolerance, source, old, isOpen }: Comparison): void {
    const isKept = workerOf(map) === workerOf(this.map) && old?.connection.isGone === false;
    [this.mode, this.tolerance] = [mode, tolerance];
    this.#open(source, isKept ? old : undefined);
    this.isOpen = isOpen;
  }

  get isBusy(): boolean {
    const drawn = this.mode === "new" ? undefined : this.old;
    return (
      this.#working.isBusy ||
      (drawn !== undefined && (drawn.painter.isBehind || drawn.refiner.isBusy || drawn.styling.isBusy))
    );
  }

  get result(): Compared | undefined {
    return this.outcome instanceof Error ? undefined : this.outcome;
  }

  get settings(): string {
    const given = [
      this.tolerance !== DEFAULT_TOLERANCE && `tolerance=${String(this.tolerance)}`,
      this.mode !== "new" && `show=${this.mode}`,
    ];
    return given.some(Boolean) ? `#${given.filter(Boolean).join("&")}` : "";
  }

  get options(): { compare?: string } {
    return this.source ? { compare: this.source + this.settings } : {};
  }

  apply(option: string): void {
    const [, source = "", settings = ""] = /^([^#]*)#?(.*)$/s.exec(option) ?? [];
    const given = new URLSearchParams(settings.toLowerCase());
    const [mode, tolerance] = [given.get("show") ?? "new", Number(given.get("tolerance") ?? DEFAULT_TOLERANCE)];
    if (!Object.hasOwn(MODES, mode) || !(tolerance > 0 && tolerance < Infinity)) {
      const message = `compare="#${settings.slice(0, 60)}" is not understood; expected a tolerance above 0, and show=new, old or swipe.`;
      this.map.ui.notify({ message, isError: false, subjects: ["compare"] });
    }
    this.mode = Object.hasOwn(MODES, mode) ? (mode as keyof typeof MODES) : "new";
    this.setTolerance(tolerance);
    if (source.trim() !== this.source) this.#open(source.trim());
  }

  /** Compares with files that the user has chosen. */
  choose(files: File[]): void {
    const addresses = files.map(addressOf);
    this.#open(addresses.every(Boolean) ? addresses.join(" ") : carryVersion(files));
  }

  toggle(): void {
    if (this.isOpen) this.#open("");
    else this.isOpen = true;
  }

  flip(): void {
    if (this.old) this.mode = this.mode === "old" ? "new" : "old";
  }

  setTolerance(tolerance: number): void {
    if (tolerance === this.tolerance || !(tolerance > 0 && tolerance < Infinity)) return;
    this.tolerance = tolerance;
    if (this.old) this.#work(this.#compare.bind(this));
  }

  #work(job: () => Promise<void>): void {
    const opening = this.#opening;
    const fail = (cause: unknown) => {
      if (opening?.signal.aborted || this.map.ended.aborted) return;
      const message = `The maps cannot be compared: ${causeOf(cause)}.`;
      this.#show(new Error(message, { cause }));
      this.map.ui.emit("error", { message });
    };
    this.fetching = this.#working.run(() => job().catch(fail));
  }

  #open(source: string, kept?: OldVersion): void {
    const { ended, credentialsForOptions: credentials } = this.map;
    this.#opening?.abort();
    const { signal } = (this.#opening = new AbortController());
    ended.addEventListener("abort", this.#opening.abort.bind(this.#opening, undefined), { signal });
    [this.source, this.isOpen, this.old] = [source, source !== "", undefined];
    this.#show(undefined);
    if (!source) return;
    if (kept) {
      kept.keepUntil(signal);
      this.old = kept;
      this.#work(this.#compare.bind(this));
      return;
    }
    this.#work(async () => {
      const init = { signal, credentials };
      const files = (await Promise.all(source.split(/\s+/).map((each) => fetchNamed(each, init)))).flat();
      const old = await OldVersion.open(files, this.map, signal);
      if (isCarried(source)) await overlayFiles.store?.keep(source, files);
      signal.throwIfAborted();
      this.old = old;
      await this.#compare();
    });
  }

  async #compare(): Promise<void> {
    const { old, map } = this;
    if (!old) return;
    const { blob } = await old.connection.engine.call("snapshot");
    const compared = await map.connection.review.call("compare", [old.format, map.format.id], this.tolerance, [blob]);
    if (old === this.old) this.#show(compared);
  }

  #show(outcome: Compared | Error | undefined): void {
    [this.outcome, this.current, this.quotes] = [outcome, undefined, undefined];
    const { old, result } = this;
    if (old && result) old.shift = result.shift;
    const linesOf = ({ change: { subject, position }, earlier }: ListedChange) => [
      ...earlier,
      ...(position && subject !== "map" ? [[position]] : []),
    ];
    const marksOf = (kind: ChangeKind) => ({
      colour: this.colourOf(kind),
      lines: result?.changes.filter(({ change }) => change.kind === kind).flatMap(linesOf) ?? [],
    });
    this.marks.set(KINDS.map(marksOf));
    old?.styling.impose("changes", result?.colourings[0]);
    this.map.styling.impose("changes", result?.colourings[1]);
  }

  colourOf(kind: ChangeKind): string {
    return this.result?.colours[KINDS.indexOf(kind)] ?? "";
  }

  /** Gives the texts of changes in the old and in the new version. A lane's is followed by its road's, if wanted. */
  async quote(changes: ListedChange[], maxBytes: number, spanCount: number): Promise<Quote[][][]> {
    const versions = this.old ? [this.old, this.map] : [];
    const quoted = await Promise.all(
      versions.map(async (version, side) => {
        const spans = changes.map(({ spans }) => spans[side]?.slice(0, spanCount) ?? []);
        const quotes = await quotesOf(version, spans.flat(), maxBytes);
        let at = 0;
        return spans.map(({ length }) => quotes.slice(at, (at += length)));
      }),
    );
    return changes.map((_, index) => quoted.map((side) => side[index] ?? []));
  }

  async visit(listed: ListedChange): Promise<void> {
    this.current = listed;
    void sourceOf(this.map).setOpen(false);
    const [[quotes]] = await Promise.all([
      this.quote([listed], MAX_QUOTED_BYTES, 2),
      visit(this.map, listed.change.new, listed.change.position),
    ]);
    if (this.current === listed) this.quotes = quotes;
  }
}
