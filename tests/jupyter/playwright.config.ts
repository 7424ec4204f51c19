import { defineConfig } from "@playwright/test";
import { launchOptions } from "../../scripts/lib/chromium.ts";

export default defineConfig({
  testMatch: "lab.ts",
  outputDir: "../../test-results",
  reporter: "list",
  timeout: 400_000,
  expect: { timeout: 90_000 },
  use: {
    screenshot: "only-on-failure",
    actionTimeout: 90_000,
    viewport: { width: 1280, height: 1000 },
    launchOptions: launchOptions("webgpu"),
  },
});
