// What the benchmark does with odrviewer.io, through the calls that its own page makes.

import { median } from "../results.ts";
import type { Tab } from "../tab.ts";

const FRAMES = 2;

declare const ModuleOdrViewer: {
  FS_createDataFile(folder: string, name: string, data: Uint8Array, canRead: boolean, canWrite: boolean): void;
};
declare const OpenDriveViewer: { load_map(path: string, tolerance: number, fit: boolean): void; render(): void } | null;

/** Milliseconds until a pixel of the next frame has been read back. That frame may be the first of the offered map. */
const draw = ({ page }: Tab, opensMap: boolean) =>
  page.evaluate(async (opensMap) => {
    const bytes = opensMap && new Uint8Array(await probe.file().arrayBuffer());
    const canvas = document.querySelector("canvas");
    const gl = canvas?.getContext("webgl2") ?? canvas?.getContext("webgl");
    if (!gl || !OpenDriveViewer) throw new Error("the page has no viewer");
    const pixel = new Uint8Array(4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    const start = performance.now();
    if (bytes) {
      ModuleOdrViewer.FS_createDataFile(".", "map.xodr", bytes, true, true);
      try {
        OpenDriveViewer.load_map("./map.xodr", 0.1, true);
      } catch (cause) {
        throw new Error("aborts", { cause });
      }
    }
    OpenDriveViewer.render();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return performance.now() - start;
  }, opensMap);

export async function start(tab: Tab): Promise<void> {
  await tab.page.waitForFunction(() => Boolean(OpenDriveViewer), undefined, { polling: 100 });
  // Its page draws without pause, which would be counted against it.
  await tab.page.evaluate("window.requestAnimationFrame = () => 0");
  await tab.quiet();
}

export async function load(tab: Tab, path: string): Promise<number> {
  await tab.offer(path);
  return draw(tab, true);
}

/** The median of some frames of its opening view. It has no call that moves the camera. */
export async function timeFrames(tab: Tab): Promise<number> {
  const times = [];
  for (let frame = 0; frame < FRAMES; frame++) times.push(await draw(tab, false));
  return median(times);
}
