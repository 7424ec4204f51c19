import { measureCover } from "./cover.js";
import type { Desk } from "./desk.js";
import { drawMarkers, layOut } from "./markers.js";
import type { OpenMap } from "./open-map.js";

/** After a stall, the car goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.5;

/** Keeps a canvas showing a map, drawing only when something has changed and the canvas is in view. */
export class Painter {
  readonly #canvas: HTMLCanvasElement;
  readonly #overlay: HTMLElement;
  readonly #desk: Desk;
  readonly #stopped = new AbortController();
  #map: OpenMap | undefined;
  #panels: Element[] = [];
  #frame = 0;
  #lastTime: number | undefined;
  #isInView = true;
  /** While the picture on the canvas is behind the map. */
  #lag: Promise<void> | undefined;
  #isFirst = false;

  /** `overlay` lies over the canvas, and takes the markers. */
  constructor(canvas: HTMLCanvasElement, overlay: HTMLElement, desk: Desk) {
    this.#canvas = canvas;
    this.#overlay = overlay;
    this.#desk = desk;
    const sizes = new ResizeObserver(this.request);
    const visibility = new IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)?.isIntersecting ?? true;
      this.request();
    });
    for (const observer of [sizes, visibility]) {
      observer.observe(canvas);
      this.#stopped.signal.addEventListener("abort", () => {
        observer.disconnect();
      });
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", this.request, {
      signal: this.#stopped.signal,
    });
    this.#watchDensity();
  }

  /** A window that moves to another screen keeps its size in CSS pixels. */
  #watchDensity(): void {
    const onChange = () => {
      this.request();
      this.#watchDensity();
    };
    const density = matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`);
    density.addEventListener("change", onChange, { once: true, signal: this.#stopped.signal });
  }

  get isBehind(): boolean {
    return this.#lag !== undefined;
  }

  stop(): void {
    this.#stopped.abort();
    this.#map = undefined;
  }

  /** Tells the camera what the panels cover. Measuring makes the browser lay the page out, so it waits for a change. */
  allowForPanels(): void {
    const panels = [...(this.#canvas.parentElement?.querySelectorAll(".covering") ?? [])];
    if (panels.length === this.#panels.length && panels.every((panel, index) => panel === this.#panels[index])) return;
    this.#panels = panels;
    this.#measure();
  }

  #measure(): void {
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.#map?.view.setCover(...measureCover(this.#canvas, this.#panels));
    this.#map?.view.resize(clientWidth, clientHeight);
  }

  /** Draws another map at once, and resolves when that is on the canvas. */
  async show(map: OpenMap): Promise<void> {
    const { presenter } = map.graphics;
    [this.#map, this.#isFirst] = [map, true];
    map.view.forgetPicture();
    this.#measure();
    while (presenter.pending) await presenter.pending;
    if (this.#map !== map) return;
    this.#draw(map);
    await this.#lag;
    this.request();
  }

  readonly request = (): void => {
    if (this.#frame !== 0) return;
    this.#frame = requestAnimationFrame((time) => {
      this.#frame = 0;
      const seconds = Math.min((time - (this.#lastTime ?? time)) / 1000, LONGEST_FRAME_SECONDS);
      this.#lastTime = undefined;
      if (!this.#map || !this.#isInView) return;
      this.#measure();
      if (this.#map.advance(seconds)) {
        this.#lastTime = time;
        this.request();
      }
      this.#draw(this.#map);
    });
  };

  /** Once the shared canvas is free, draws what has changed meanwhile. */
  async #catchUp(pending: Promise<void>): Promise<void> {
    await pending;
    this.#lag = undefined;
    if (this.#map && !this.#isFirst && this.#frame === 0) this.#draw(this.#map);
    this.#desk.refresh();
  }

  #draw(map: OpenMap): void {
    const { view, graphics, findings } = map;
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth === 0 || clientHeight === 0 || graphics.isLost()) return;
    const pixels = (length: number) => Math.round(length * devicePixelRatio);
    const { presenter, screen } = graphics;
    if (!presenter.pending && view.draw(screen, pixels(clientWidth), pixels(clientHeight), this.#desk.isDark)) {
      presenter.present(this.#canvas, this.#isFirst);
      this.#isFirst = false;
    }
    if (presenter.pending) this.#lag ??= this.#catchUp(presenter.pending);
    const { entries, points } = findings.marked;
    map.markers = layOut(entries, view.pixels(points), { x: clientWidth, y: clientHeight });
    drawMarkers(this.#overlay, map.markers, findings);
    void map.refine();
    const { showsLabels, labels } = this.#desk.settings;
    map.labels.update([...view.camera, clientWidth, clientHeight], showsLabels ? labels : []);
    this.#desk.refresh();
  }
}
