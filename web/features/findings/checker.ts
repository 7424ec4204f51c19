import type { FindingGroup } from "../../engine/protocol.js";
import { reactive } from "../../util/reactive.js";
import type { Point } from "../../viewer/gestures.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";
import { visit } from "../../viewer/visit.js";
import { sourceOf } from "../source/source-view.js";
import { type Entry, Findings } from "./findings.js";
import { drawMarkers, layOut, type Marker, markerAt } from "./markers.js";
import type { Review } from "./review.js";

/** These viewers have shown findings, and so may have criteria for them. */
const reviewing = new WeakSet<UiState>();

/** Checks a map once its findings could be seen, and marks them on the map. */
class Checker implements MapState {
  readonly findings = new Findings();
  readonly markerLayer = Object.assign(document.createElement("div"), { className: "markers" });
  @reactive accessor review: Review | undefined;

  #markers: Marker[] = [];
  #checking: Promise<void> | undefined;

  constructor(private readonly map: OpenMap) {
    const { ui } = map;
    map.watch(() => {
      const isOpen = ui.settings.tab === "findings";
      const isWanted = ui.showsTabs && (isOpen || !map.isVeryLarge);
      if (map.isFinished && isWanted) void this.check();
      if (isOpen || reviewing.has(ui)) void this.loadReview();
      if (this.findings.choices.isOpen !== isOpen) this.findings.choose({ isOpen });
    });
  }

  /** The findings are shown even if this code cannot be fetched. */
  async loadReview(): Promise<Review | undefined> {
    const loaded = await import("./review.js").catch(() => undefined);
    reviewing.add(this.map.ui);
    return (this.review ??= loaded && new loaded.Review(this.map, this.findings, this.visit.bind(this)));
  }

  /** Resolves once the findings are there. */
  check(): Promise<void> {
    return (this.#checking ??= this.#check());
  }

  /** The check is made in steps, so that the map can be inspected meanwhile. */
  async #check(): Promise<void> {
    const { connection, ended } = this.map;
    let outcome: FindingGroup[] | Error | null = null;
    while (!outcome) outcome = await connection.engine.call("checkOn").catch((error: unknown) => error as Error);
    if (!ended.aborted) this.findings.receive(outcome);
  }

  /** Flies to a finding, selects its item, and shows its line in the source. */
  async visit([finding, span]: Entry): Promise<void> {
    const source = sourceOf(this.map);
    this.findings.makeCurrent(finding);
    if (await visit(this.map, finding.item, finding.position))
      await Promise.all([source.follow(span), source.setOpen(true)]);
  }

  onDraw(size: Point): void {
    const { entries, points } = this.findings.marked;
    this.#markers = layOut(entries, this.map.view.pixels(points), size);
    drawMarkers(this.markerLayer, this.#markers, this.findings);
  }

  onClick(point: Point) {
    const marker = markerAt(this.#markers, point);
    return marker && this.visit(marker.entry);
  }

  copyFrom(old: OpenMap): void {
    this.findings.choose({ ...findingsOf(old).choices, current: undefined });
  }
}

export const checkerOf = mapState((map) => new Checker(map));

export const findingsOf = (map: OpenMap): Findings => checkerOf(map).findings;
