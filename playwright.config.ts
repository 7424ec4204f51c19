import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/lib/chromium.ts";

const CHEAPER = [
  // The processor paints the page sooner than a software GPU does.
  "--disable-gpu-rasterization",
  // Most pages are too short-lived to gain from optimised wasm, so only the hottest functions are optimised.
  "--js-flags=--wasm-tiering-budget=500000000",
];

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  forbidOnly: true,
  // Software rendering leaves part of two cores idle, which a second browser fills.
  workers: 2,
  // A journey has up to a dozen steps.
  timeout: 240_000,
  fullyParallel: true,
  expect: { timeout: 30_000 },
  // One picture serves both back ends.
  snapshotPathTemplate: "tests/pictures/{arg}{ext}",
  // A service worker would answer in place of the routes that tests set up.
  use: { viewport: { width: 1000, height: 600 }, serviceWorkers: "block" },
  projects: [
    { name: "webgpu", use: { launchOptions: launchOptions("webgpu", CHEAPER) } },
    { name: "webgl2", use: { launchOptions: launchOptions("webgl2", CHEAPER) }, grep: /@both/ },
  ],
});
