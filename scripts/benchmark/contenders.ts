// Each contender is timed in a page that has started up and gone quiet, from the map's bytes in memory until a
// pixel of its picture has been read back from the GPU.

import type { Page } from "@playwright/test";

export interface Contender {
  path: string;
  prepare(page: Page): Promise<unknown>;
  /** In milliseconds. */
  time(page: Page, mapAddress: string): Promise<number>;
}

export const roadlens: Contender = {
  path: "/roadlens/",
  prepare: (page) => page.getByRole("region", { name: "Car" }).waitFor(),
  time: (page, mapAddress) =>
    page.evaluate(async (address) => {
      const file = new Blob([await (await fetch(address)).arrayBuffer()]);
      const viewer = document.querySelector("road-lens");
      const canvas = viewer?.shadowRoot?.querySelector("canvas");
      const reader = new OffscreenCanvas(1, 1).getContext("2d");
      if (!viewer || !canvas || !reader) throw new Error("the page has no viewer");
      const start = performance.now();
      await viewer.load(file);
      // The picture counts only once no tile in it is too coarse.
      await viewer.updateComplete;
      while (canvas.ariaBusy === "true") await new Promise(requestAnimationFrame);
      reader.drawImage(canvas, 0, 0);
      if (reader.getImageData(0, 0, 1, 1).data[3] !== 255) throw new Error("nothing was drawn");
      return performance.now() - start;
    }, mapAddress),
};

declare const ModuleOdrViewer: {
  FS_createDataFile(folder: string, name: string, data: Uint8Array, canRead: boolean, canWrite: boolean): void;
};
declare const OpenDriveViewer: { load_map(path: string, tolerance: number, fit: boolean): void; render(): void } | null;

export const odrviewer: Contender = {
  path: "/peer/",
  async prepare(page) {
    await page.waitForFunction(() => Boolean(OpenDriveViewer), undefined, { polling: 100 });
    // Its page draws without pause, which would be counted against it.
    await page.evaluate("window.requestAnimationFrame = () => 0");
  },
  time: (page, mapAddress) =>
    page.evaluate(async (address) => {
      const bytes = new Uint8Array(await (await fetch(address)).arrayBuffer());
      const canvas = document.querySelector("canvas");
      const gl = canvas?.getContext("webgl2") ?? canvas?.getContext("webgl");
      if (!gl || !OpenDriveViewer) throw new Error("the page has no viewer");
      const pixel = new Uint8Array(4);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      const start = performance.now();
      ModuleOdrViewer.FS_createDataFile(".", "map.xodr", bytes, true, true);
      OpenDriveViewer.load_map("./map.xodr", 0.1, true);
      OpenDriveViewer.render();
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return performance.now() - start;
    }, mapAddress),
};

interface Floor {
  default(options: { module_or_path: string }): Promise<unknown>;
  parse(bytes: Uint8Array): number;
}

export const floor: Contender = {
  path: "/floor/",
  prepare: (page) => page.waitForLoadState(),
  time: (page, mapAddress) =>
    page.evaluate(async (address) => {
      const bytes = new Uint8Array(await (await fetch(address)).arrayBuffer());
      const module = (await import(new URL("floor.js", location.href).href)) as Floor;
      await module.default({ module_or_path: "floor_bg.wasm" });
      const start = performance.now();
      module.parse(bytes);
      return performance.now() - start;
    }, mapAddress),
};
