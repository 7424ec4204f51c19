/** A picture that takes longer would be felt as a stall of the page. */
const SLOW_MS = 25;
const POLL_MS = 2;

async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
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
  #isSlow = false;

  constructor(
    private readonly source: OffscreenCanvas,
    private readonly gl: WebGL2RenderingContext | null,
  ) {}

  /** A map's first picture counts as slow, since its time is not known yet. */
  present(target: HTMLCanvasElement, isFirst: boolean): void {
    const start = performance.now();
    const handOver = () => {
      this.pending = undefined;
      if (this.gl?.isContextLost()) return;
      target.getContext("bitmaprenderer")?.transferFromImageBitmap(this.source.transferToImageBitmap());
      this.#isSlow = performance.now() - start > SLOW_MS;
    };
    if (this.gl && (isFirst || this.#isSlow)) this.pending = finished(this.gl).then(handOver);
    else handOver();
  }
}
