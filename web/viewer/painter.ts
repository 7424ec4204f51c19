import { reactive, Tracker } from "../util/reactive.js";
import type { Point } from "./gestures.js";
import { measureInsets } from "./insets.js";
import type { OpenMap } from "./open-map.js";
import type { UiState } from "./ui-state.js";

/** After a stall, the car goes on from where it was. */
const MAX_FRAME_SECONDS = 0.5;
/** The camera is at rest once it has stood for this long after a frame. */
const REST_MS = 200;

/** A painter shows a map, or the preview of one. */
export interface Subject extends Pick<OpenMap, "view" | "viewRevision" | "graphics" | "ui" | "advance"> {
  onDraw?(size: Point): void;
}

/** Keeps a canvas showing a map. It draws only when state that a frame read has changed, and the canvas is in view. */
export class Painter {
  /** Is pending while the picture on the canvas is behind the map. */
  @reactive private accessor lag: Promise<void> | undefined;
  /** Is true while the picture has fewer pixels than the canvas, and waits only for the camera to rest. */
  @reactive private accessor isCoarse = false;

  /** Takes the place of the screen's pixel ratio, while a picture is made. */
  pixelRatio: number | undefined;

  readonly #canvas: HTMLCanvasElement;
  readonly #stopped = new AbortController();
  readonly #tracker = new Tracker(() => {
    this.#request();
  });
  #map: Subject | undefined;
  #panels: Element[] = [];
  #frame = 0;
  #lastTime: number | undefined;
  #isInView = true;
  #isFirst = false;
  #camera = "";
  /** Is set while the camera counts as moving. */
  #motion: { lastFrame: number; rest: ReturnType<typeof setTimeout> } | undefined;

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
    return this.lag !== undefined || this.isCoarse;
  }

  stop(): void {
    this.#stopped.abort();
    this.forget();
  }

  get hasSubject(): boolean {
    return this.#map !== undefined;
  }

  /** Leaves the last picture on the canvas. */
  forget(): void {
    this.#tracker.stop();
    this.#rest();
    [this.#map, this.isCoarse] = [undefined, false];
  }

  #rest(): void {
    clearTimeout(this.#motion?.rest);
    this.#motion = undefined;
  }

  /** Resolves once the canvas has all its pixels, even if the camera is moving. */
  async sharpen(): Promise<void> {
    const map = this.#map;
    while (map?.graphics.presenter.pending) await map.graphics.presenter.pending;
    this.#rest();
    if (map && map === this.#map) this.#draw(map);
    await map?.graphics.presenter.pending;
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
    this.#map?.view.setInsets(...measureInsets(this.#canvas, this.#panels));
    this.#map?.view.resize(clientWidth, clientHeight);
  }

  /** Draws another map at once, and resolves when that is on the canvas. */
  async show(map: Subject): Promise<void> {
    const { presenter } = map.graphics;
    [this.#map, this.#isFirst] = [map, true];
    this.#rest();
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

  #draw(map: Subject): void {
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth === 0 || clientHeight === 0 || map.graphics.isLost()) return;
    const { presenter } = map.graphics;
    if (!presenter.pending) this.#paint(map, clientWidth, clientHeight);
    if (presenter.pending) this.lag ??= this.#catchUp(presenter.pending);
    map.onDraw?.({ x: clientWidth, y: clientHeight });
  }

  /** The first frame of a movement has all pixels, so that a single step is drawn only once. */
  #paint({ view, graphics: { presenter, screen }, ui }: Subject, width: number, height: number): void {
    const [camera, motion, now] = [view.camera.join(), this.#motion, performance.now()];
    const hasMoved = camera !== this.#camera && !this.#isFirst;
    const scale = motion ? presenter.resolution.scale : 1;
    const pixels = (length: number) => Math.round(length * (this.pixelRatio ?? devicePixelRatio) * scale);
    this.#camera = camera;
    // A camera that follows the car may never rest.
    this.isCoarse = scale < 1 && view.followMode === undefined;
    if (!view.draw(screen, pixels(width), pixels(height), ui.isDark)) return;
    presenter.present(this.#canvas, this.#isFirst);
    this.#isFirst = false;
    if (!hasMoved) return;
    this.#rest();
    this.#motion = { lastFrame: now, rest: setTimeout(this.#onRest, REST_MS + Math.min(presenter.frameMs, REST_MS)) };
    if (!motion) return;
    void presenter.latest.then((milliseconds) => {
      // Frames that follow one another quickly are quick, however late the browser reports their end.
      if (scale === presenter.resolution.scale)
        presenter.resolution.record(Math.min(milliseconds, now - motion.lastFrame));
    });
  }

  readonly #onRest = (): void => {
    this.#rest();
    this.#request();
  };
}
