// A page loads only this module until a map comes near the viewport. The viewer is fetched then.

import { OPTION_NAMES, type Options } from "../io/option-names.js";
import { isTooOld, TOO_OLD } from "../util/browser-support.js";
import { ViewerElement } from "../viewer/viewer-element.js";
import type { AttributeViewer } from "./viewer.js";

const ATTRIBUTES = ["src", "poster", "viewer", ...OPTION_NAMES] as const;
/** The `route` attribute has no property, since a method has that name. */
const REFLECTED = ATTRIBUTES.filter((name) => name !== "route");
const NEAR = "300px";
const RETRY_MS = { first: 1000, longest: 30_000 };

/** Shows a road map. The public members are those in docs/element.md; the rest are internal. */
export class RoadLens extends ViewerElement {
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
  /** This is `whole`, `top`, the names of items, `top of NAMES`, `annotations`, or `x,y,z,distance,heading,tilt`. */
  declare view: string | null;
  /** The name of an item. */
  declare selection: string | null;
  /** The names of the layers, separated by commas. */
  declare layers: string | null;
  declare colouring: string | null;
  declare theme: "system" | "light" | "dark" | null;
  declare controls: "folded" | "full" | "steps" | "none" | null;
  declare car: "drive" | "paused" | "follow" | "none" | null;
  /** The addresses of overlays, separated by spaces. Each may have settings after a `#`. */
  declare overlays: string | null;
  /** The seconds of a recording at which it stands still. */
  declare time: string | null;
  /** The address of an old version of the map. It may have settings after a `#`. */
  declare compare: string | null;
  /** Highlights, notes, dimensions and steps as JSON, for an element that has none inside it. */
  declare annotations: string | null;
  /** The name or the number of the step that is shown. */
  declare step: string | null;

  readonly #poster = Object.assign(new Image(), { alt: "", loading: "lazy", className: "poster" });
  readonly #nearness = new IntersectionObserver(
    (entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) void Promise.allSettled([this.start()]);
    },
    { rootMargin: NEAR },
  );
  #starting: Promise<AttributeViewer> | undefined;
  #viewer: AttributeViewer | undefined;
  #failures = 0;

  constructor() {
    super();
    for (const name of ["preview", "load"]) this.addEventListener(name, this.#poster.remove.bind(this.#poster));
  }

  /** @internal */
  protected start(): Promise<AttributeViewer> {
    if (isTooOld()) return Promise.reject(this.#fail(TOO_OLD));
    this.#starting ??= import("./viewer.js").then(
      ({ AttributeViewer }) => {
        this.#nearness.disconnect();
        this.root.querySelector(".absence")?.remove();
        this.running = this.#viewer = new AttributeViewer(this, this.root);
        if (this.isConnected) this.#viewer.connect();
        return this.#viewer;
      },
      (cause: unknown) => {
        this.#starting = undefined;
        setTimeout(this.#retry, Math.min(RETRY_MS.first * 2 ** this.#failures, RETRY_MS.longest));
        throw this.#fail("The map viewer could not be fetched.", cause);
      },
    );
    return this.#starting;
  }

  /** The reader and the page are told only of the first failure. */
  #fail(message: string, cause?: unknown): Error {
    if (this.#failures++ === 0) {
      this.root.append(Object.assign(document.createElement("p"), { className: "absence", textContent: message }));
      this.dispatchEvent(new CustomEvent("error", { detail: { message } }));
    }
    return new Error(message, { cause });
  }

  readonly #retry = (): void => {
    if (this.isConnected) void Promise.allSettled([this.start()]);
  };

  /** @internal */
  attributeChangedCallback(name: (typeof ATTRIBUTES)[number], before: string | null, value: string | null): void {
    if (name === "viewer") return;
    if (name === "poster") {
      if (value && !this.backend) this.root.prepend(Object.assign(this.#poster, { src: value }));
      else this.#poster.remove();
      return;
    }
    const follow = (running: AttributeViewer) => {
      if (name === "src") running.loadSrc(value === before);
      else if (name === "annotations") running.followAnnotations();
      else running.viewer.apply({ [name]: value } satisfies Options);
    };
    if (this.#failures > 0 && name === "src") this.#retry();
    // The change waits in line with the method calls that came before it.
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
