import type { Info, Location, Route } from "../engine/protocol.js";
import type { MapSource } from "../io/map-source.js";
import { styleSheet } from "../ui/style-sheet.js";
import styles from "./host.css";
import type { PictureOptions, RoadLensEvents } from "./public-api.js";
import type { RunningViewer } from "./start.js";

type ListenerMethod<Settings> = <Name extends keyof RoadLensEvents>(
  name: Name,
  listener: (event: CustomEvent<RoadLensEvents[Name]>) => void,
  options?: boolean | Settings,
) => void;

/** A list of files may be emptied before the viewer has come. */
const copied = (source: unknown) =>
  typeof source === "object" && Symbol.iterator in Object(source) ? [...(source as Iterable<unknown>)] : source;

/** A server that renders a page has no such class. */
const Base = "HTMLElement" in globalThis ? HTMLElement : (Object as unknown as typeof HTMLElement);

/** Holds what both hosts offer to scripts. It imports only the viewer's types, so a page loads little for it. */
export abstract class ViewerElement extends Base {
  declare addEventListener: ListenerMethod<AddEventListenerOptions> & HTMLElement["addEventListener"];
  declare removeEventListener: ListenerMethod<EventListenerOptions> & HTMLElement["removeEventListener"];

  /** @internal */
  protected readonly root = this.attachShadow({ mode: "open" });
  /** @internal */
  protected running: RunningViewer | undefined;

  constructor() {
    super();
    this.root.adoptedStyleSheets = [styleSheet(styles)];
  }

  /** @internal */
  protected abstract start(): Promise<RunningViewer>;

  get backend(): "webgpu" | "webgl2" | undefined {
    return this.running?.viewer.maps.current?.graphics.backend;
  }

  /** Resolves once the whole map is on screen. A later load makes it reject with an `AbortError`. */
  load(source: MapSource | Iterable<MapSource>): Promise<Info> {
    const given = copied(source);
    return this.start().then(({ methods }) => methods.load(given));
  }

  /** Lays recordings, point clouds, orthophotos or GeoJSON over the map. Rejects if one cannot be shown. */
  addOverlays(source: MapSource | Iterable<MapSource>): Promise<void> {
    const given = copied(source);
    return this.start().then(({ methods }) => methods.addOverlays(given));
  }

  /** Selects an item and brings it into view. Null clears the selection. */
  select(id: string | number | null): Promise<void> {
    return this.start().then(({ methods }) => methods.select(id));
  }

  /** Returns the lanes at a position, best match first, and its latitude and longitude. */
  locate(x: number, y: number, z?: number | null): Promise<Location> {
    return this.start().then(({ methods }) => methods.locate(x, y, z ?? undefined));
  }

  /** Finds and draws the shortest way from one lane to another. */
  route(from: string | number, to: string | number): Promise<Route> {
    return this.start().then(({ methods }) => methods.route(from, to));
  }

  /** Holds a traffic light, and those that change with it, at a colour. Null gives them back to their cycle. */
  setLight(id: string | number, colour: "red" | "amber" | "green" | null): Promise<void> {
    return this.start().then(({ methods }) => methods.setLight(id, colour));
  }

  /** Returns an address that restores this map and view. Rejects if a map without an address is too large for one. */
  link(): Promise<string> {
    return this.start().then(({ methods }) => methods.link());
  }

  /** Returns a picture of the map with its marks, legend and scale bar. An SVG is seen from above. */
  picture(options: PictureOptions = {}): Promise<Blob> {
    return this.start().then(({ methods }) => methods.picture(options));
  }

  override focus(options?: FocusOptions): void {
    this.root.querySelector("canvas")?.focus(options);
  }
}
