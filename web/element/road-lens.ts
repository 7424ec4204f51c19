import { html, LitElement, nothing, type PropertyValues, unsafeCSS } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { Info } from "../generated/Info.js";
import type { Location } from "../generated/Location.js";
import type { Route } from "../generated/Route.js";
import { gestureTarget } from "./commands.js";
import { Desk, type Host } from "./desk.js";
import { listenForGestures } from "./gestures.js";
import type { Backend } from "./graphics.js";
import type { MapSource } from "./map-source.js";
import type { OpenMap } from "./open-map.js";
import { Painter } from "./painter.js";
import { chrome, settleChrome } from "./panels/chrome.js";
import { marks } from "./panels/marks.js";
import { progressBar } from "./panels/notices.js";
import { sourcePanel } from "./panels/source.js";
import { causeOf, Shelf } from "./shelf.js";
import { commandForKey } from "./shortcuts.js";
import styles from "./styles.css";

export interface RoadLensEvents {
  progress: { fraction: number };
  load: Info;
  error: { message: string };
  select: { id: string | null };
}

/** Shows a road map. The public members are those in docs/element.md; the rest are internal. */
export class RoadLens extends LitElement {
  static override styles = unsafeCSS(styles);
  static override properties = { src: { reflect: true } };

  declare src: string | null | undefined;

  readonly #canvas = createRef<HTMLCanvasElement>();
  readonly #overlay = createRef<HTMLElement>();
  #painter: Painter | undefined;

  readonly #shelf: Shelf = new Shelf({
    onRedraw: () => this.#painter?.request(),
    onChange: () => {
      this.requestUpdate();
    },
    onShow: async (map) => {
      this.#desk.host?.onShow(map.name);
      // The first view allows for the panels.
      this.requestUpdate();
      this.performUpdate();
      await this.#painter?.show(map);
    },
    onFinish: () => void this.#desk.listPictures(),
    onSelect: (id) => {
      this.#emit("select", { id });
    },
    onProgress: (fraction) => {
      this.#emit("progress", { fraction });
    },
    onLoad: ({ info }) => {
      this.#emit("load", info);
    },
    onNotice: (message) => {
      this.#desk.tell({ message, isError: false });
    },
    onError: (message) => {
      this.#fail(message);
    },
    onFailure: (error) => {
      this.#fail(`The map can no longer be inspected: ${causeOf(error)}. Open it again.`);
    },
  });

  readonly #desk: Desk = new Desk(this, this.#shelf, () => this.#painter?.request());

  get backend(): Backend | undefined {
    return this.#shelf.current?.graphics.backend;
  }

  /** Resolves once the whole map is on screen. A later load makes it reject with an `AbortError`. */
  load(source: MapSource | Iterable<MapSource>): Promise<Info> {
    return this.#load(typeof source === "object" && Symbol.iterator in source ? [...source] : [source], false);
  }

  /** Pins an item and brings it into view. Null clears the selection. */
  async select(id: string | null): Promise<void> {
    const { selection } = await this.#settled();
    await (id === null ? selection.pin(null) : selection.select(id));
  }

  /** The lanes at a position, best match first, and its latitude and longitude. */
  async locate(x: number, y: number, z?: number | null): Promise<Location> {
    if (![x, y, z ?? 0].every(Number.isFinite)) throw new TypeError("A position is made of finite numbers.");
    return (await this.#settled()).locate(x, y, z ?? undefined);
  }

  /** Finds and draws the shortest way from one lane to another. */
  async route(from: string, to: string): Promise<Route> {
    if (typeof from !== "string" || typeof to !== "string") throw new TypeError("Lane names are strings.");
    return (await this.#settled()).routing.show(from, to, false);
  }

  /** @internal For the app: gives the element its stored settings, and the whole window. */
  internalSetHost(host: Host): void {
    this.#desk.setHost(host);
  }

  /** @internal For the app: as `load`, but the map on screen stays open behind the new one. */
  internalAdd(sources: MapSource[]): Promise<Info> {
    return this.#load(sources, true);
  }

  async #load(sources: MapSource[], keepsCurrent: boolean): Promise<Info> {
    // A `src` that has just been set is the older request.
    if (this.isConnected) this.performUpdate();
    this.#desk.tell(undefined);
    return (await this.#shelf.open(sources, { keepsCurrent })).info;
  }

  /** The map, after any load in progress. */
  async #settled(): Promise<OpenMap> {
    await this.updateComplete;
    await Promise.allSettled([this.#shelf.loading?.done]);
    if (!this.#shelf.current) throw new Error("No map is open.");
    return this.#shelf.current;
  }

  /** For loads that nobody awaits: their failure is on screen and in the `error` event. */
  #startUnawaited(...request: Parameters<Shelf["open"]>): void {
    this.#desk.tell(undefined);
    void Promise.allSettled([this.#shelf.open(...request)]);
  }

  #fail(message: string): void {
    this.#desk.tell({ message, isError: true });
    this.#emit("error", { message });
  }

  #emit<Name extends keyof RoadLensEvents>(name: Name, detail: RoadLensEvents[Name]): void {
    this.requestUpdate();
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const command = commandForKey(event, event.target === this.#canvas.value);
    if (!command) return;
    event.preventDefault();
    this.#desk.run(command);
  };

  #startPainting(): void {
    if (!this.#canvas.value || !this.#overlay.value || this.#painter) return;
    this.#painter = new Painter(this.#canvas.value, this.#overlay.value, this.#desk);
    const { current, request, loading } = this.#shelf;
    const sources = request?.files ?? (this.src ? [this.src] : undefined);
    if (current) void this.#painter.show(current);
    else if (sources && !loading) this.#startUnawaited(sources, { options: { ...request } });
  }

  override focus(options?: FocusOptions): void {
    this.#canvas.value?.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#startPainting();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An element that is only moved within the page keeps its map.
    setTimeout(() => {
      if (this.isConnected) return;
      this.#painter?.stop();
      this.#painter = undefined;
      this.#shelf.clear();
    });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("src") && this.src) this.#startUnawaited([this.src]);
    this.#shelf.current?.follow(this.#desk.settings);
  }

  protected override firstUpdated(): void {
    if (this.#canvas.value) listenForGestures(this.#canvas.value, gestureTarget(this.#desk));
    this.#startPainting();
  }

  protected override update(changed: PropertyValues): void {
    const focused = this.shadowRoot?.activeElement;
    super.update(changed);
    // Keys would stop working once a panel has closed over its own button.
    if (focused && !focused.isConnected) this.focus({ preventScroll: true });
  }

  protected override updated(): void {
    const { current } = this.#shelf;
    if (!current) return;
    settleChrome(current, this.#desk);
    this.#painter?.allowForPanels();
  }

  protected override render() {
    const desk = this.#desk;
    const map = this.#shelf.current;
    return html`<div class="frame ${desk.settings.theme}" @keydown=${this.#onKey}>
      <div class="stage">
        <canvas
          ${ref(this.#canvas)}
          class=${map?.ruler.isOn ? "measuring" : map?.selection.hovered ? "on-lane" : ""}
          tabindex="0"
          role="application"
          aria-busy=${map ? map.isBusy || this.#painter?.isBehind === true : false}
          aria-label="Road map. Arrows pan, with Shift they orbit, plus and minus zoom, Enter pins the lane in the middle, question mark lists all keys."
        ></canvas>
        ${map ? marks(map) : nothing}
        <div class="markers" ${ref(this.#overlay)}></div>
        ${chrome(map, desk)} ${progressBar(desk)}
      </div>
      ${map ? sourcePanel(map, desk.run) : nothing}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "road-lens": RoadLens;
  }
}
