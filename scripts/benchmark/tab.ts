// A page in a browser of its own. Its profile is new and on disk, so nothing is cached and storage is as a user's.

import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type CDPSession, chromium, type Page } from "@playwright/test";
import { launchOptions } from "../lib/chromium.ts";
import { probeScript } from "./site.ts";

export const BACKENDS = { WebGPU: "webgpu", WebGL2: "webgl2" } as const;
export type Backend = keyof typeof BACKENDS;

/** Longer than the app puts off any work. */
const QUIET_MS = 1200;
const QUIET_STEP_MS = 200;
/** Of one core. */
const QUIET_SHARE = 0.1;
const PAGE_PROBE = probeScript("page");

export class Tab {
  private constructor(
    readonly page: Page,
    private readonly browser: CDPSession,
  ) {}

  /** Rejects if the work is not done within the limit. */
  static async use(
    address: string,
    backend: Backend,
    seconds: number,
    work: (tab: Tab) => Promise<void>,
    flags: string[] = [],
  ) {
    // Reduced motion parks the car and cuts flights short, so that the page comes to rest.
    const options = {
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
      serviceWorkers: "block",
    } as const;
    const context = await chromium.launchPersistentContext("", {
      ...launchOptions(BACKENDS[backend], flags),
      ...options,
    });
    try {
      context.setDefaultTimeout(0);
      await context.route(
        (url) => url.origin !== new URL(address).origin,
        (route) => route.abort(),
      );
      await context.addInitScript(PAGE_PROBE);
      const [page, browser] = [context.pages()[0], await context.browser()?.newBrowserCDPSession()];
      if (!page || !browser) throw new Error("the browser has no page");
      const overdue = sleep(seconds * 1000, undefined, { ref: false }).then(() => {
        throw new Error(`not done in ${String(seconds)} s`);
      });
      await Promise.race([page.goto(address).then(() => work(new Tab(page, browser))), overdue]);
    } finally {
      await context.close();
    }
  }

  /** Makes a file the page's `probe.file()`, as if the user had chosen it. */
  async offer(path: string): Promise<void> {
    await this.page.evaluate(() => {
      if (document.querySelector("#offered-map")) return;
      document.body.append(
        Object.assign(document.createElement("input"), { id: "offered-map", type: "file", hidden: true }),
      );
    });
    await this.page.locator("#offered-map").setInputFiles(path);
  }

  /** The name of what draws, such as a GPU or SwiftShader. */
  async renderer(): Promise<string> {
    const { gpu } = await this.browser.send("SystemInfo.getInfo");
    return gpu.devices[0]?.deviceString ?? "?";
  }

  private async processes() {
    return (await this.browser.send("SystemInfo.getProcessInfo")).processInfo;
  }

  /** Until the whole browser has been idle for a while, which needs no knowledge of what the page does behind its picture. */
  async quiet(): Promise<void> {
    const busySeconds: number[] = [];
    const inLastWindow = () => (busySeconds.at(-1) ?? NaN) - (busySeconds.at(-1 - QUIET_MS / QUIET_STEP_MS) ?? NaN);
    while (!(Math.abs(inLastWindow()) < (QUIET_SHARE * QUIET_MS) / 1000)) {
      if (busySeconds.length > 0) await sleep(QUIET_STEP_MS);
      busySeconds.push((await this.processes()).reduce((sum, { cpuTime }) => sum + cpuTime, 0));
    }
  }

  /** The most memory that the process of the page and its workers has held. NaN off Linux. */
  async peakResidentBytes(): Promise<number> {
    const renderers = (await this.processes()).filter(({ type }) => type === "renderer");
    const peaks = renderers.map(async ({ id }) => {
      const status = await readFile(`/proc/${String(id)}/status`, "utf8").catch(() => "");
      return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024;
    });
    return Math.max(...(await Promise.all(peaks)));
  }

  /** The page's JavaScript objects and their buffers, after collecting garbage. */
  async heapBytes(): Promise<number> {
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    await session.detach();
    return usedSize + backingStorageSize;
  }
}
