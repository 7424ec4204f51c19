import type { View } from "../generated/view-webgpu.js";
import { inSlices } from "../util/in-slices.js";
import { Revision } from "../util/reactive.js";
import { pause } from "../util/pause.js";
import type { Graphics } from "./graphics.js";
import { reactiveView } from "./reactive-view.js";
import { prefersReducedMotion } from "./reduced-motion.js";
import type { UiState } from "./ui-state.js";

/** New roads are drawn at most this often, and so seldom that frames take little time from reading. */
const MIN_PAUSE_MS = 100;
const PAUSE_IN_FRAMES = 8;

/** Shows the roads of a map that is still being read. They can be looked at, but not inspected. */
export class Preview {
  readonly viewRevision = new Revision();
  readonly view: View;

  /** Changes through this ask for no frame. */
  readonly #quietView: View;
  readonly #waiting: Uint8Array[] = [];
  #isUploading = false;
  #isClosed = false;

  constructor(
    readonly graphics: Graphics,
    readonly ui: UiState,
  ) {
    this.#quietView = new graphics.View(graphics.screen, new Uint8Array(), 0);
    this.view = reactiveView(this.#quietView, this.viewRevision);
  }

  add(tile: Uint8Array): void {
    this.#waiting.push(tile);
    if (!this.#isUploading) void this.#upload();
  }

  async #upload(): Promise<void> {
    const { graphics } = this;
    const isOpen = () => !this.#isClosed && !graphics.isLost();
    this.#isUploading = true;
    while (isOpen() && this.#waiting.length > 0) {
      await inSlices(this.#waiting.splice(0), (tile) => {
        if (isOpen()) this.#quietView.addPreview(graphics.screen, tile);
      });
      this.viewRevision.bump();
      await pause(MIN_PAUSE_MS);
      await pause(PAUSE_IN_FRAMES * (await graphics.presenter.latest) - MIN_PAUSE_MS);
    }
    this.#isUploading = false;
  }

  advance(seconds: number): boolean {
    return this.view.advance(prefersReducedMotion() ? Infinity : seconds);
  }

  close(): void {
    this.#isClosed = true;
    this.view.free();
  }
}
