// All that a page pays for before a map comes near the viewport. The rest is fetched then.

import type { Info } from "../generated/Info.js";
import type { Location } from "../generated/Location.js";
import type { Route } from "../generated/Route.js";
import type { MapSource } from "./map-source.js";
import { OPTION_NAMES, type Options } from "./option-names.js";
import styles from "./styles/host.css";
import type { Viewer } from "./viewer.js";

export interface RoadLensEvents {
  progress: { fraction: number };
  load: Info;
  error: { message: string };
  select: { id: string | null };
}

type ListenerMethod<Settings> = <Name extends keyof RoadLensEvents>(
  name: Name,
  listener: (event: CustomEvent<RoadLensEvents[Name]>) => void,
  options?: boolean | Settings,
) => void;

const ATTRIBUTES = ["src", "poster", "viewer", ...OPTION_NAMES] as const;
/** `route` is the name of a method. */
const REFLECTED = ATTRIBUTES.filter((name) => name !== "route");
const NEAR = "300px";
const RETRY_MS = { first: 1000, longest: 30_000 };

/** A server that renders a page has no such class. */
const Base = "HTMLElement" in globalThis ? HTMLElement : (Object as unknown as typeof HTMLElement);

/** Shows a road map. The public members are those in docs/element.md; the rest are internal. */
export class RoadLens extends Base {
  /** @internal */
  static readonly observedAttributes = ATTRIBUTES;

  static {
    for (const name of REFLECTED) {
      Object.defineProperty(this.prototype, name, {
        get(this: RoadLens) {
          return this.getAttribute(name);
        },
        set(this: RoadLens, value: string | null | undefined) {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  /** The address of a map. */
  declare src: string | null;
  /** The address of a picture that stands in for the map until that is drawn. */
  declare poster: string | null;
  /** The address of the app that links lead to. */
  declare viewer: string | null;
  /** `whole`, `top`, or `x,y,z,distance,heading,tilt`. */
  declare view: string | null;
  /** The name of an item. */
  declare selection: string | null;
  /** Names, with commas between them. */
  declare layers: string | null;
  declare colouring: string | null;
  declare theme: "system" | "light" | "dark" | null;
  declare controls: "folded" | "full" | "none" | null;
  declare car: "drive" | "paused" | "follow" | "none" | null;

  declare addEventListener: ListenerMethod<AddEventListenerOptions> & HTMLElement["addEventListener"];
  declare removeEventListener: ListenerMethod<EventListenerOptions> & HTMLElement["removeEventListener"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #poster = Object.assign(new Image(), { alt: "", loading: "lazy", className: "poster" });
  readonly #nearness = new IntersectionObserver(
    (entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) void Promise.allSettled([this.#start()]);
    },
    { rootMargin: NEAR },
  );
  #starting: Promise<Viewer> | undefined;
  #viewer: Viewer | undefined;
  #failures = 0;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root.adoptedStyleSheets = [sheet];
    this.addEventListener("load", () => {
      this.#poster.remove();
    });
  }

  get backend(): "webgpu" | "webgl2" | undefined {
    return this.#viewer?.backend;
  }

  /** Resolves once the whole map is on screen. A later load makes it reject with an `AbortError`. */
  load(source: MapSource | Iterable<MapSource>): Promise<Info> {
    // A list of files may be emptied before the viewer has come.
    const given =
      typeof source === "object" && Symbol.iterator in Object(source) ? [...(source as Iterable<unknown>)] : source;
    return this.#start().then((viewer) => viewer.loadGiven(given));
  }

  /** Pins an item and brings it into view. Null clears the selection. */
  select(id: string | number | null): Promise<void> {
    return this.#start().then((viewer) => viewer.select(id));
  }

  /** The lanes at a position, best match first, and its latitude and longitude. */
  locate(x: number, y: number, z?: number | null): Promise<Location> {
    return this.#start().then((viewer) => viewer.locate(x, y, z ?? undefined));
  }

  /** Finds and draws the shortest way from one lane to another. */
  route(from: string | number, to: string | number): Promise<Route> {
    return this.#start().then((viewer) => viewer.route(from, to));
  }

  /** Holds a traffic light, and those that change with it, at a colour. Null gives them back to their cycle. */
  setLight(id: string | number, colour: "red" | "amber" | "green" | null): Promise<void> {
    return this.#start().then((viewer) => viewer.setLight(id, colour));
  }

  /** An address that restores this map and view. Rejects where a map without an address is too large for one. */
  link(): Promise<string> {
    return this.#start().then((viewer) => viewer.link());
  }

  /** @internal For the pages of the site. */
  internalStart(): Promise<Viewer> {
    return this.#start();
  }

  #start(): Promise<Viewer> {
    this.#starting ??= import("./viewer.js").then(
      ({ Viewer }) => {
        this.#nearness.disconnect();
        this.#root.querySelector(".absence")?.remove();
        this.#viewer = new Viewer(this, this.#root);
        if (this.isConnected) this.#viewer.connect();
        return this.#viewer;
      },
      (cause: unknown) => {
        const message = "The map viewer could not be fetched.";
        this.#starting = undefined;
        setTimeout(this.#retry, Math.min(RETRY_MS.first * 2 ** this.#failures, RETRY_MS.longest));
        if (this.#failures++ === 0) {
          this.#root.append(Object.assign(document.createElement("p"), { className: "absence", textContent: message }));
          this.dispatchEvent(new CustomEvent("error", { detail: { message } }));
        }
        throw new Error(message, { cause });
      },
    );
    return this.#starting;
  }

  readonly #retry = (): void => {
    if (this.isConnected) void Promise.allSettled([this.#start()]);
  };

  override focus(options?: FocusOptions): void {
    this.#root.querySelector("canvas")?.focus(options);
  }

  /** @internal */
  attributeChangedCallback(name: (typeof ATTRIBUTES)[number], before: string | null, value: string | null): void {
    if (name === "viewer") return;
    if (name === "poster") {
      if (value && !this.backend) this.#root.prepend(Object.assign(this.#poster, { src: value }));
      else this.#poster.remove();
      return;
    }
    const follow = (viewer: Viewer) => {
      if (name === "src") viewer.loadSrc(value === before);
      else viewer.apply({ [name]: value } satisfies Options);
    };
    if (this.#failures > 0 && name === "src") this.#retry();
    // In turn with the calls that are waiting.
    void Promise.allSettled([this.#starting?.then(follow)]);
  }

  /** @internal */
  connectedCallback(): void {
    // A framework may have set properties before the element was defined.
    for (const name of REFLECTED.filter((name) => Object.hasOwn(this, name))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#viewer) this.#viewer.connect();
    else this.#nearness.observe(this);
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#nearness.disconnect();
    // An element that is only moved within the page keeps its map.
    setTimeout(() => {
      if (!this.isConnected) this.#viewer?.disconnect();
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "road-lens": RoadLens;
  }
}
