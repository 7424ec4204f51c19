import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/lib/chromium.ts";

function launching(backend: Parameters<typeof launchOptions>[0]) {
  const { args = [], ...options } = launchOptions(backend);
  // The page's text and panels are painted sooner by the processor than by a software GPU.
  return { launchOptions: { ...options, args: [...args, "--disable-gpu-rasterization"] } };
}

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
    { name: "webgpu", use: launching("webgpu") },
    { name: "webgl2", use: launching("webgl2"), grep: /@both/ },
  ],
});
