import { pause } from "../util/pause.js";
import { Resolution } from "./resolution.js";

/** A picture that takes longer would be felt as a stall of the page. */
const SLOW_MS = 25;
const POLL_MS = 2;

async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
    await pause(POLL_MS);
  }
  gl.deleteSync(fence);
}

/**
 * Moves pictures from the shared canvas to those of the elements. With WebGL that can block until the picture is
 * finished, so a slow one is waited for first. A quick one is not, since labels would then run ahead of it.
 */
export class Presenter {
  /** Until this resolves, nothing may be drawn on the shared canvas. */
  pending: Promise<void> | undefined;
  /** Resolves to the time that the latest picture takes. */
  latest = Promise.resolve(0);
  /** This is the time of the latest picture that has been finished. */
  frameMs = 0;
  readonly resolution = new Resolution();

  constructor(
    private readonly source: OffscreenCanvas,
    private readonly gl: WebGL2RenderingContext | null,
  ) {}

  /** A map's first picture counts as slow, since its time is not known yet. */
  present(target: HTMLCanvasElement, isFirst: boolean): void {
    this.latest = this.#present(target, isFirst);
  }

  async #present(target: HTMLCanvasElement, isFirst: boolean): Promise<number> {
    const start = performance.now();
    const handOver = () => {
      this.pending = undefined;
      if (this.gl?.isContextLost()) return;
      target.getContext("bitmaprenderer")?.transferFromImageBitmap(this.source.transferToImageBitmap());
      if (this.gl) this.frameMs = performance.now() - start;
    };
    if (this.gl && (isFirst || this.frameMs > SLOW_MS)) await (this.pending = finished(this.gl).then(handOver));
    else handOver();
    if (this.gl) return this.frameMs;
    // The first browsers with WebGPU lack this method, and count as quick.
    const context = this.source.getContext("webgpu") as Partial<GPUCanvasContext> | null;
    await Promise.allSettled([context?.getConfiguration?.()?.device.queue.onSubmittedWorkDone()]);
    return (this.frameMs = performance.now() - start);
  }
}
