import type { LaunchOptions } from "@playwright/test";

/** Gives a software adapter and screenshots that show the canvas. With no flags, headless Chromium has WebGL2 alone. */
const WEBGPU_FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

export function launchOptions(backend: "webgpu" | "webgl2"): LaunchOptions {
  return { executablePath: process.env.CHROMIUM ?? "chromium", args: backend === "webgpu" ? WEBGPU_FLAGS : [] };
}
