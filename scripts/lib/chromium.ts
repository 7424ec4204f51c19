import type { LaunchOptions } from "@playwright/test";

export const IS_ON_GPU = process.env.GPU === "1";

/** Gives a software adapter and screenshots that show the canvas. With no flags, headless Chromium has WebGL2 alone. */
const SOFTWARE_FLAGS = {
  webgpu: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--use-webgpu-adapter=swiftshader",
  ],
  webgl2: [],
};

/** Vulkan needs no display on Linux. */
const VULKAN_FLAGS = ["--enable-gpu", "--ignore-gpu-blocklist", "--use-angle=vulkan", "--disable-vulkan-surface"];
const GPU_FLAGS = {
  webgpu: [...VULKAN_FLAGS, "--enable-unsafe-webgpu", "--enable-features=Vulkan"],
  webgl2: [...VULKAN_FLAGS, "--disable-features=WebGPUService"],
};

export function launchOptions(backend: "webgpu" | "webgl2", more: string[] = []): LaunchOptions {
  const flags = (IS_ON_GPU ? GPU_FLAGS : SOFTWARE_FLAGS)[backend];
  return { executablePath: process.env.CHROMIUM ?? "chromium", args: [...flags, ...more] };
}
