// Finds a canvas with WebGL2. This module is fetched only where there is no WebGPU.

function hasWebGl2(probe: OffscreenCanvas): boolean {
  const context = probe.getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** WebKitGTK has WebGL2 only on a canvas element, so that stands in for an offscreen one. */
function standIn(): OffscreenCanvas | undefined {
  const [canvas, copier] = [document.createElement("canvas"), new OffscreenCanvas(1, 1).getContext("2d")];
  if (!copier) return undefined;
  const transferToImageBitmap = () => {
    Object.assign(copier.canvas, { width: canvas.width, height: canvas.height });
    copier.drawImage(canvas, 0, 0);
    return copier.canvas.transferToImageBitmap();
  };
  return Object.assign(canvas, { transferToImageBitmap }) as unknown as OffscreenCanvas;
}

export function webGlCanvas(): OffscreenCanvas {
  for (const make of "OffscreenCanvas" in window ? [() => new OffscreenCanvas(1, 1), standIn] : []) {
    const [probe, canvas] = [make(), make()];
    if (probe && canvas && hasWebGl2(probe)) return canvas;
  }
  throw new Error(
    "this browser offers neither WebGPU nor WebGL2. Turn on graphics acceleration, or try another browser",
  );
}
