import { html, LitElement, nothing, type PropertyValues, unsafeCSS } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { Info } from "../generated/Info.js";
import type { Location } from "../generated/Location.js";
import type { Route } from "../generated/Route.js";
import { MapWorker } from "../worker/client.js";
import { type Command, commandForKey, gestureTarget } from "./commands.js";
import { listenForGestures } from "./gestures.js";
import type { Backend } from "./graphics.js";
import { fetchFiles, type MapSource, sourcesName } from "./map-source.js";
import { type MapListener, type MapRequest, OpenMap } from "./open-map.js";
import { Painter } from "./painter.js";
import { about } from "./panels/about.js";
import { findingsPanel } from "./panels/findings.js";
import { inspector } from "./panels/inspector.js";
import { navigation, position } from "./panels/navigation.js";
import { emptyNotice, type Notice, notice, progressBar } from "./panels/notices.js";
import { routePanel } from "./panels/route.js";
import { sourcePanel } from "./panels/source.js";
import { tools } from "./panels/tools.js";
import { transport } from "./panels/transport.js";
import { Recovery, type Scene } from "./recovery.js";
import styles from "./styles.css";

export interface RoadLensEvents {
  progress: { fraction: number };
  load: Info;
  error: { message: string };
  select: { id: string | null };
}

const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Shows a road map. The public members are those in docs/element.md; the rest are internal. */
export class RoadLens extends LitElement {
  static override styles = unsafeCSS(styles);
  static override properties = { src: { reflect: true } };

  declare src: string | null | undefined;

  readonly #canvas = createRef<HTMLCanvasElement>();
  readonly #overlay = createRef<HTMLElement>();
  readonly #recovery = new Recovery();
  #painter: Painter | undefined;
  #map: OpenMap | undefined;
  /** Outlasts the map, which is closed while the element is out of the page. */
  #request: MapRequest | undefined;
  #loading: { controller: AbortController; done: Promise<unknown>; fraction?: number } | undefined;
  #notice: Notice | undefined;

  readonly #listener: MapListener = {
    onRedraw: () => this.#painter?.request(),
    onChange: () => {
      this.requestUpdate();
    },
    onSelect: (id) => {
      this.#emit("select", { id });
    },
    onFailure: (error) => {
      this.#fail(`The map can no longer be inspected: ${causeOf(error)}. Open it again.`);
    },
  };

  get backend(): Backend | undefined {
    return this.#map?.graphics.backend;
  }

  /** Resolves once the whole map is on screen. A later load makes it reject with an `AbortError`. */
  load(source: MapSource | Iterable<MapSource>): Promise<Info> {
    // A `src` that has just been set is the older request.
    if (this.isConnected) this.performUpdate();
    return this.#start(typeof source === "object" && Symbol.iterator in source ? [...source] : [source]);
  }

  /** Pins an item and brings it into view. Null clears the selection. */
  async select(id: string | null): Promise<void> {
    const map = await this.#settled();
    await (id === null ? map.pin(null) : map.select(id));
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

  /** The map, after any load in progress. */
  async #settled(): Promise<OpenMap> {
    await this.updateComplete;
    await Promise.allSettled([this.#loading?.done]);
    if (!this.#map) throw new Error("No map is open.");
    return this.#map;
  }

  #start(sources: MapSource[], isDraped = false, scene?: Scene): Promise<Info> {
    this.#loading?.controller.abort();
    const controller = new AbortController();
    const done = this.#open(sources, isDraped, controller.signal, scene);
    this.#loading = { controller, done };
    this.#notice = undefined;
    this.requestUpdate();
    return done;
  }

  async #open(sources: MapSource[], isDraped: boolean, signal: AbortSignal, scene?: Scene): Promise<Info> {
    const report = (fraction: number) => {
      if (this.#loading?.controller.signal !== signal) return;
      this.#loading.fraction = fraction;
      this.#emit("progress", { fraction });
    };
    try {
      const request = fetchFiles(sources, this.#request?.files ?? [], signal).then((files) => ({ files, isDraped }));
      const map = await OpenMap.open(request, signal, report, this.#listener);
      const previous = this.#map;
      [this.#map, this.#request] = [map, map.request];
      this.#painter?.show(map, scene?.camera);
      previous?.close();
      if (scene) this.#recovery.restore(map, scene);
      else if (previous?.selected) this.#emit("select", { id: null });
      void this.#recoverWhenLost(map);
      report(1);
      this.#loading = undefined;
      this.#emit("load", map.info);
      MapWorker.prepare();
      return map.info;
    } catch (cause) {
      signal.throwIfAborted();
      this.#loading = undefined;
      const message = `${sourcesName(sources)} cannot be shown: ${causeOf(cause)}.`;
      this.#fail(message);
      throw new Error(message, { cause });
    }
  }

  async #recoverWhenLost(map: OpenMap): Promise<void> {
    const cause = await Recovery.causeOfEnd(map);
    await Promise.allSettled([this.#loading?.done]);
    if (map !== this.#map) return;
    const scene = this.#recovery.attempt(map);
    if (!scene) {
      this.#fail(`The map can no longer be shown: ${cause}, several times in a minute. Open it again.`);
      return;
    }
    const [outcome] = await Promise.allSettled([this.#start(map.request.files, map.request.isDraped, scene)]);
    if (outcome.status === "rejected") return;
    this.#notice = { message: `The map was opened again, because ${cause}.`, isError: false };
    this.requestUpdate();
  }

  /** For loads that nobody awaits: their failure is on screen and in the `error` event. */
  #startUnawaited(sources: MapSource[], isDraped?: boolean): void {
    void Promise.allSettled([this.#start(sources, isDraped)]);
  }

  #fail(message: string): void {
    this.#notice = { message, isError: true };
    this.#emit("error", { message });
  }

  #emit<Name extends keyof RoadLensEvents>(name: Name, detail: RoadLensEvents[Name]): void {
    this.requestUpdate();
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  readonly #run = (command: Command): void => {
    const canvas = this.#canvas.value;
    if (!this.#map || !canvas) return;
    command(this.#map, { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 });
    this.#painter?.request();
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    const command = commandForKey(event, event.target === this.#canvas.value);
    if (!command) return;
    event.preventDefault();
    this.#run(command);
  };

  #startPainting(): void {
    if (!this.#canvas.value || !this.#overlay.value || this.#painter) return;
    this.#painter = new Painter(this.#canvas.value, this.#overlay.value, () => {
      this.requestUpdate();
    });
    const sources = this.#request?.files ?? (this.src ? [this.src] : undefined);
    if (this.#map) this.#painter.show(this.#map);
    else if (sources && !this.#loading) this.#startUnawaited(sources, this.#request?.isDraped);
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
      this.#loading?.controller.abort();
      this.#painter?.stop();
      this.#map?.close();
      this.#loading = this.#painter = this.#map = undefined;
    });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("src") && this.src) this.#startUnawaited([this.src]);
  }

  protected override firstUpdated(): void {
    if (this.#canvas.value)
      listenForGestures(
        this.#canvas.value,
        gestureTarget(this.#run, () => this.#map),
      );
    this.#startPainting();
  }

  protected override render() {
    const map = this.#map;
    const dismiss = () => {
      this.#notice = undefined;
      this.requestUpdate();
    };
    const drape = (isDraped: boolean) => {
      if (map) this.#startUnawaited(map.request.files, isDraped);
    };
    return html`<div class="frame" @keydown=${this.#onKey}>
      <div class="stage">
        <canvas
          ${ref(this.#canvas)}
          class=${map?.hovered ? "on-lane" : ""}
          tabindex="0"
          role="application"
          aria-busy=${map?.isRefining ?? false}
          aria-label="Road map. Arrows pan, with Shift they orbit, plus and minus zoom, Enter pins the lane in the middle."
        ></canvas>
        <div class="markers" ${ref(this.#overlay)}></div>
        ${this.#loading ? progressBar(this.#loading.fraction) : nothing}
        <div class="notices">
          ${this.#notice ? notice(this.#notice, dismiss) : nothing}
          ${map ? [tools(map, this.#run), routePanel(map, this.#run), about(map, drape), emptyNotice(map), findingsPanel(map)] : nothing}
        </div>
        ${map ? [inspector(map, this.#run), transport(map, this.#run), navigation(map, this.#run), position(map)] : nothing}
      </div>
      ${map ? sourcePanel(map, this.#run) : nothing}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "road-lens": RoadLens;
  }
}
