// Counts the draw calls of WebGL and WebGPU.

const DRAW_CALL = /^draw(Arrays|Elements|RangeElements|Indexed|Indirect|$)/;
const INTERFACES = ["WebGLRenderingContext", "WebGL2RenderingContext", "GPURenderPassEncoder"];

type Methods = Record<string, (...inputs: unknown[]) => unknown>;

/** Gives a list that gains the count of each frame. A frame is what a script draws without a break. */
export function watchDrawCalls(): number[] {
  const frames: number[] = [];
  let calls = 0;
  const endFrame = () => {
    frames.push(calls);
    calls = 0;
  };
  for (const name of INTERFACES) {
    const methods = (Reflect.get(globalThis, name) as { prototype: Methods } | undefined)?.prototype ?? {};
    for (const method of Object.keys(methods).filter((key) => DRAW_CALL.test(key))) {
      const draw = methods[method];
      methods[method] = function (...inputs) {
        if (calls++ === 0) queueMicrotask(endFrame);
        return draw?.apply(this, inputs);
      };
    }
  }
  return frames;
}
