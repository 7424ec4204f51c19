// The floor: parsing the XML and its numbers in wasm, and nothing else.

import type { Tab } from "../tab.ts";

interface Floor {
  default(options: { module_or_path: string }): Promise<unknown>;
  parse(bytes: Uint8Array): number;
}

/** In milliseconds, from the bytes in memory. */
export async function parse(tab: Tab, path: string): Promise<number> {
  await tab.offer(path);
  await tab.quiet();
  return tab.page.evaluate(async () => {
    const bytes = new Uint8Array(await probe.file().arrayBuffer());
    const module = (await import(new URL("floor.js", location.href).href)) as Floor;
    await module.default({ module_or_path: "floor_bg.wasm" });
    const start = performance.now();
    module.parse(bytes);
    return performance.now() - start;
  });
}
