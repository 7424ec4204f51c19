import { reactive, Tracker } from "../util/reactive.js";
import { measureCover } from "./cover.js";
import type { OpenMap } from "./open-map.js";
import type { UiState } from "./ui-state.js";

/** After a stall, the car goes on from where it was. */
const MAX_FRAME_SECONDS = 0.5;

/** Keeps a canvas showing a map. It draws only when state that a frame read has changed, and the canvas is in view. */
export class Painter {
  /** Is pending while the picture on the canvas is behind the map. */
  @reactive private accessor lag: Promise<void> | undefined;

  readonly #canvas: HTMLCanvasElement;
  readonly #stopped = new AbortController();
  readonly #tracker = new Tracker(() => {
    this.#request();
  });
  #map: OpenMap | undefined;
  #panels: Element[] = [];
  #frame = 0;
  #lastTime: number | undefined;
  #isInView = true;
  #isFirst = false;

  constructor(canvas: HTMLCanvasElement, ui: UiState) {
    this.#canvas = canvas;
    const sizes = new ResizeObserver(this.#request);
    const visibility = new IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)?.isIntersecting ?? true;
      this.#request();
    });
    for (const observer of [sizes, visibility]) {
      observer.observe(canvas);
      this.#stopped.signal.addEventListener("abort", () => {
        observer.disconnect();
      });
    }
    const dark = matchMedia("(prefers-color-scheme: dark)");
    ui.isSystemDark = dark.matches;
    dark.addEventListener("change", () => (ui.isSystemDark = dark.matches), { signal: this.#stopped.signal });
    this.#watchDensity();
  }

  /** A window that moves to another screen keeps its size in CSS pixels. */
  #watchDensity(): void {
    const onChange = () => {
      this.#request();
      this.#watchDensity();
    };
    const density = matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`);
    density.addEventListener("change", onChange, { once: true, signal: this.#stopped.signal });
  }

  get isBehind(): boolean {
    return this.lag !== undefined;
  }

  stop(): void {
    this.#stopped.abort();
    this.#tracker.stop();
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
    await this.lag;
    this.#request();
  }

  readonly #request = (): void => {
    if (this.#frame !== 0) return;
    this.#frame = requestAnimationFrame((time) => {
      this.#frame = 0;
      const seconds = Math.min((time - (this.#lastTime ?? time)) / 1000, MAX_FRAME_SECONDS);
      this.#lastTime = undefined;
      if (!this.#map || !this.#isInView) return;
      const map = this.#map;
      this.#tracker.run(() => {
        this.#measure();
        if (map.advance(seconds)) {
          this.#lastTime = time;
          this.#request();
        }
        this.#draw(map);
        // This is read last, so that the frame's own changes to the view do not ask for another frame.
        map.viewRevision.read();
      });
    });
  };

  /** Once the shared canvas is free, draws what has changed meanwhile. */
  async #catchUp(pending: Promise<void>): Promise<void> {
    await pending;
    this.lag = undefined;
    if (this.#map && !this.#isFirst && this.#frame === 0) this.#draw(this.#map);
  }

  #draw(map: OpenMap): void {
    const { view, graphics, ui } = map;
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth === 0 || clientHeight === 0 || graphics.isLost()) return;
    const pixels = (length: number) => Math.round(length * devicePixelRatio);
    const { presenter, screen } = graphics;
    if (!presenter.pending && view.draw(screen, pixels(clientWidth), pixels(clientHeight), ui.isDark)) {
      presenter.present(this.#canvas, this.#isFirst);
      this.#isFirst = false;
    }
    if (presenter.pending) this.lag ??= this.#catchUp(presenter.pending);
    void map.refine();
    for (const state of map.states) state.onDraw?.({ x: clientWidth, y: clientHeight });
  }
}
