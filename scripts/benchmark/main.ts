// Times a map from its bytes to its first picture, beside the parsing floor and, given its folder, odrviewer.io.

import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { type Browser, chromium } from "@playwright/test";
import { launchOptions } from "../lib/chromium.ts";
import { folder, serve } from "../lib/server.ts";
import { type Contender, floor, odrviewer, roadlens } from "./contenders.ts";

const SETTLE_MS = 2000;

const { values, positionals } = parseArgs({
  options: { peer: { type: "string" }, runs: { type: "string", default: "5" } },
  allowPositionals: true,
});
const mapPath = positionals[0] ?? "../shared/maps/opendrive/carla/Town05.xodr.gz";
const stored = await readFile(mapPath);
const map = mapPath.endsWith(".gz") ? gunzipSync(stored) : stored;
const { address, server } = await serve({
  [roadlens.path]: folder("dist"),
  [floor.path]: folder("target/floor"),
  ...(values.peer ? { [odrviewer.path]: folder(values.peer) } : {}),
  "/map/": (_, response) => response.end(map),
});

async function timeOnce(browser: Browser, contender: Contender): Promise<number> {
  // Reduced motion parks the car, so that the page is idle.
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
  await page.route(
    (url) => url.origin !== address,
    (route) => route.abort(),
  );
  await page.goto(address + contender.path);
  await contender.prepare(page);
  await page.waitForTimeout(SETTLE_MS);
  const time = await contender.time(page, `${address}/map/`);
  await page.close();
  return time;
}

const median = (times: number[]) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? NaN;

const webgpu = await chromium.launch(launchOptions("webgpu"));
const webgl2 = await chromium.launch(launchOptions("webgl2"));
const entry = (name: string, browser: Browser, contender: Contender) => ({
  name,
  browser,
  contender,
  times: [] as number[],
});
const floorEntry = entry("Floor: XML and numbers alone", webgl2, floor);
const peerEntry = values.peer ? entry("odrviewer.io", webgl2, odrviewer) : undefined;
const entries = [entry("Roadlens, WebGPU", webgpu, roadlens), entry("Roadlens, WebGL2", webgl2, roadlens), floorEntry];
if (peerEntry) entries.push(peerEntry);

// They take turns, so that a busy spell on the machine falls on all of them.
for (let run = 0; run < Number(values.runs); run++) {
  for (const { browser, contender, times } of entries) times.push(await timeOnce(browser, contender));
}

const machine = `Chromium ${webgpu.version()}, software rendering, ${String(cpus().length)} cores of ${cpus()[0]?.model ?? "?"}`;
console.log(`${basename(mapPath)}, ${(map.length / 1e6).toFixed(1)} MB; median of ${values.runs}; ${machine}\n`);
console.log(
  "| | Bytes to first picture | Range | Times the floor | Times as fast as odrviewer.io |\n| --- | ---: | ---: | ---: | ---: |",
);
for (const { name, times } of entries) {
  const time = median(times);
  const range = `${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)} ms`;
  const againstPeer = peerEntry ? (median(peerEntry.times) / time).toFixed(1) : "not run";
  console.log(
    `| ${name} | ${time.toFixed(0)} ms | ${range} | ${(time / median(floorEntry.times)).toFixed(1)} | ${againstPeer} |`,
  );
}
await Promise.all([webgpu.close(), webgl2.close()]);
server.close();
