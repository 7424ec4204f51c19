import { fetchAsset } from "../assets.js";
import type * as Bindings from "../generated/view-webgpu.js";
import { Presenter } from "./presenter.js";

export type Backend = "webgpu" | "webgl2";

/** A page has one device. Browsers allow few, so elements take turns on its canvas. */
export interface Graphics {
  backend: Backend;
  presenter: Presenter;
  screen: Bindings.Screen;
  View: typeof Bindings.View;
  /** Is aborted once the device is lost. The next call of `graphics` starts another. */
  lost: AbortSignal;
  /** This can be true before the signal is aborted. */
  isLost(): boolean;
}

interface Build extends Pick<typeof Bindings, "Screen" | "View"> {
  default(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
}

let shared: Promise<Graphics> | undefined;

async function start(
  backend: Backend,
  canvas: OffscreenCanvas,
  script: Promise<Build>,
  module: Promise<ArrayBuffer>,
): Promise<Graphics> {
  const [build, bytes] = await Promise.all([script, module]);
  await build.default({ module_or_path: bytes });
  const screen = await build.Screen.open(canvas, backend);
  const context = backend === "webgl2" ? canvas.getContext("webgl2") : null;
  const loss = new AbortController();
  const onLoss = () => {
    if (!loss.signal.aborted) shared = undefined;
    loss.abort(new Error("the graphics device was lost"));
  };
  canvas.addEventListener("webglcontextlost", onLoss);
  void screen.loss().then(onLoss);
  const isLost = () => loss.signal.aborted || (context?.isContextLost() ?? false);
  return { backend, presenter: new Presenter(canvas, context), screen, View: build.View, lost: loss.signal, isLost };
}

async function startBest(): Promise<Graphics> {
  try {
    if ("gpu" in navigator && (await navigator.gpu.requestAdapter())) {
      return await start(
        "webgpu",
        new OffscreenCanvas(1, 1),
        import("../generated/view-webgpu.js"),
        fetchAsset("webgpu"),
      );
    }
  } catch (error) {
    console.warn("Roadlens: WebGPU did not start, so WebGL2 is tried.", error);
  }
  const { webGlCanvas } = await import("./webgl-canvas.js");
  return start("webgl2", webGlCanvas(), import("../generated/view-webgl.js"), fetchAsset("webgl"));
}

export function graphics(): Promise<Graphics> {
  shared ??= startBest().catch((error: unknown) => {
    shared = undefined;
    throw error;
  });
  return shared;
}
