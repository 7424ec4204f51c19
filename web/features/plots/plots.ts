import type {
  Boundary,
  CrossSection,
  Inspection,
  PathPlace,
  PathSubject,
  Profile,
  Route,
} from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import type { Connection } from "../../viewer/connection.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import { routingOf } from "../route/routing.js";
import type { Charts } from "./charts.js";

type SubjectKind = "Lane" | "Road" | "Route";
/** A subject is the name of a road or lane, or the lanes of a route. */
type Subject = string | string[];
type Range = [number, number];

/** The plots zoom in to no less than this many metres. */
const MIN_RANGE = 0.01;

const pathOf = (subject: Subject): PathSubject => (Array.isArray(subject) ? { route: subject } : { item: subject });

/** Holds the values along the selection, and the cursor that the plots share with the map. */
export class Plots implements MapState {
  /** These hold what could be plotted, and which of those is. */
  @reactive accessor subjects = new Map<SubjectKind, Subject>();
  @reactive accessor kind: SubjectKind | undefined;
  @reactive accessor profile: Profile | null = null;
  @reactive accessor cut: CrossSection | null = null;
  /** Is an error if the charts' script could not be fetched. */
  @reactive accessor charts: Charts | Error | undefined;

  readonly #connection: Connection;
  readonly #profiling = new LatestOnly();
  readonly #cutting = new LatestOnly();
  #subject: Subject | undefined;
  #selected: Inspection | null = null;
  #hovered: Inspection | null = null;
  #route: Route | undefined;
  #prefersRoad = false;
  /** This moves before the worker answers, so that quick key presses add up. */
  @reactive accessor cursor = 0;

  constructor(map: OpenMap) {
    this.#connection = map.connection;
    map.watch(() => {
      if (map.ui.settings.showsPlots) this.#follow(map.selection.selected, map.selection.hovered, routingOf(map).route);
      else this.#follow(null, null, undefined);
    });
  }

  /** Returns the part of the axis that is plotted. */
  get range(): Range {
    const readings = this.profile?.readings ?? [];
    return [readings[0]?.at ?? 0, readings.at(-1)?.at ?? 0];
  }

  get isZoomed(): boolean {
    return this.profile !== null && this.range.join() !== this.profile.extent.join();
  }

  /** Plots whichever came last, the route or the selection. All arguments are empty while the plots are closed. */
  #follow(selected: Inspection | null, hovered: Inspection | null, route: Route | undefined): void {
    if (selected !== this.#selected || route !== this.#route) {
      const isNewRoute = route !== undefined && route !== this.#route;
      [this.#selected, this.#route] = [selected, route];
      const road = selected?.id.startsWith("road:")
        ? selected.id
        : selected?.lane?.road && `road:${selected.lane.road.id}`;
      const lanes = route?.lanes ?? route?.nearest?.lanes;
      const subjects = new Map<SubjectKind, Subject>();
      if (selected?.lane) subjects.set("Lane", selected.id);
      if (road) subjects.set("Road", road);
      if (lanes) subjects.set("Route", lanes);
      this.subjects = subjects;
      const keepsRoute = isNewRoute || (this.kind === "Route" && lanes?.includes(selected?.id ?? ""));
      const order: SubjectKind[] = [
        keepsRoute ? "Route" : this.#prefersRoad ? "Road" : "Lane",
        "Lane",
        "Road",
        "Route",
      ];
      this.#plot(order.find((kind) => this.subjects.has(kind)));
    }
    if (hovered !== this.#hovered) this.#cutAtLane((this.#hovered = hovered));
  }

  choose(kind: SubjectKind): void {
    if (kind !== "Route") this.#prefersRoad = kind === "Road";
    this.#plot(kind);
  }

  #plot(kind: SubjectKind | undefined): void {
    const subject = kind && this.subjects.get(kind);
    this.kind = kind;
    if (subject !== this.#subject) {
      [this.#subject, this.profile, this.cut] = [subject, null, null];
      this.zoomTo(undefined);
    }
    if (kind === "Route") this.#cutAt({ at: this.cut?.reading.at ?? 0 });
    else if (this.#selected && !this.#selected.lane) this.#cutAt({ near: this.#selected.position });
    else this.#cutAt({ at: this.#selected?.lane?.s ?? 0 });
  }

  /** Zooms to the whole length if there is no range. */
  zoomTo(range: Range | undefined): void {
    const subject = this.#subject;
    if (!subject || (range && range[1] - range[0] < MIN_RANGE)) return;
    void this.#profiling.run(async () => {
      const script = import("./charts.js").catch(() => new Error("The plots could not be fetched."));
      const [profile, loaded] = await Promise.all([
        this.#connection.engine.ask("profile", pathOf(subject), range ?? null),
        script,
      ]);
      if (subject !== this.#subject || this.#connection.ended.aborted) return;
      if (loaded instanceof Error) this.charts = loaded;
      else if (!(this.charts instanceof loaded.Charts)) this.charts = new loaded.Charts(this);
      this.profile = profile;
      const [from, to] = this.range;
      if (range && (this.cursor < from || this.cursor > to)) this.pointAt((from + to) / 2);
    });
  }

  /** Narrows the range about the cursor. */
  zoomBy(factor: number): void {
    const [from, to] = this.range.map((end) => this.cursor + (end - this.cursor) / factor) as Range;
    this.zoomTo([from, to]);
  }

  /** The cursor snaps to a boundary within `reach`. */
  pointAt(at: number, reach = 0): void {
    const [from, to] = this.range;
    this.#cutAt({ at: this.boundaryNear(at, reach)?.at ?? Math.min(Math.max(at, from), to) });
  }

  boundaryNear(at: number, reach: number): Boundary | undefined {
    const near = this.profile?.boundaries?.filter((boundary) => Math.abs(boundary.at - at) <= reach);
    return near?.sort((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at))[0];
  }

  /** Moves to the next boundary or end, forward (1) or back (-1). */
  skip(direction: number): void {
    const stops = [...this.range, ...(this.profile?.boundaries ?? []).map(({ at }) => at)];
    const ahead = stops.filter((at) => (at - this.cursor) * direction > 0).sort((a, b) => (a - b) * direction);
    this.pointAt(ahead[0] ?? this.cursor);
  }

  #cutAtLane(found: Inspection | null): void {
    if (found?.lane) this.#cutAt({ onLane: [found.id, found.lane.s] });
  }

  #cutAt(place: PathPlace): void {
    const subject = this.#subject;
    if (!subject) return;
    if ("at" in place) this.cursor = place.at;
    void this.#cutting.run(async () => {
      const cut = await this.#connection.engine.ask("crossSection", pathOf(subject), place);
      if (!cut || subject !== this.#subject) return;
      this.cut = cut;
      if (!("at" in place)) this.cursor = cut.reading.at;
    });
  }

  onClose(): void {
    if (!(this.charts instanceof Error)) this.charts?.destroy();
  }
}

export const plotsOf = mapState((map) => new Plots(map));

export function togglePlots({ ui }: OpenMap): void {
  ui.change({ showsPlots: !ui.settings.showsPlots });
}
