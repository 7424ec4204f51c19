// Runs the wasm modules by themselves, on one thread.

import type { EngineRequests, Step, ToolsRequests, TrafficRequests } from "../../../web/engine/protocol.js";
import type * as Bindings from "../../../web/generated/engine.js";
import type { Tab } from "../tab.ts";

export const CARS = 1000;
/** Of the drive. The first minute, in which cars get to know their streets, counts too. */
const SECONDS = 120;
const SCANS = 300;

/** Milliseconds to put the cars on the map; for a second of a drive, with all that the page is sent; and for a scan. */
export async function drive(tab: Tab, path: string) {
  await tab.offer(path);
  await tab.quiet();
  // tsx wraps each named function in this helper, which the page lacks.
  await tab.page.evaluate("globalThis.__name = (each) => each");
  return tab.page.evaluate(
    async ([vehicles, seconds, scans]) => {
      const file = new Uint8Array(await probe.file().arrayBuffer());
      const written: Uint8Array<ArrayBuffer>[] = [];
      async function load<Table extends Record<keyof Table, (...values: never) => unknown>>(module: string) {
        const bindings = (await import(new URL(`${module}.js`, location.href).href)) as typeof Bindings;
        await bindings.default({ module_or_path: `${module}_bg.wasm` });
        return <Name extends keyof Table & string>(
          name: Name,
          values: Parameters<Table[Name]> | [],
          lent?: Uint8Array,
        ) =>
          bindings.request(name, values, {
            files: lent ? [{ name: probe.file().name, size: lent.length, read: lent.subarray.bind(lent) }] : [],
            write: (piece: Uint8Array<ArrayBuffer>) => written.push(piece),
            progress: Number,
          }) as ReturnType<Table[Name]>;
      }
      const engine = await load<EngineRequests>("engine");
      const [traffic, tools] = [await load<TrafficRequests>("traffic"), await load<ToolsRequests>("tools")];
      engine("load", [[], false, []], file);
      engine("open", [false, []]);
      engine("snapshot", []);
      const snapshot = new Uint8Array(await new Blob(written).arrayBuffer());
      traffic("loadSnapshot", [], snapshot);
      tools("loadSnapshot", [], snapshot);
      const [[[, lidar]], start] = [tools("sensorDefaults", []), performance.now()];
      const options = { vehicles, pedestrians: 0, seed: 1, from: null, to: null };
      let step = traffic("startDrive", [options, false, { tick: 0, time: 0, holds: [] }])?.step;
      if (!step) throw new Error("the map has no lane for a car");
      const after = (last: Step): Step => traffic("driveOn", [1, last.tick, null])[0] ?? last;
      const setOff = performance.now();
      while (step.time < seconds) step = after(step);
      const second = (performance.now() - setOff) / seconds;
      let scanning = 0;
      for (let scan = 0; scan < scans; scan++) {
        step = after(after(step));
        const before = performance.now();
        tools("scan", [step, lidar, false]);
        scanning += performance.now() - before;
      }
      return { placing: setOff - start, second, scan: scanning / scans };
    },
    [CARS, SECONDS, SCANS] as const,
  );
}
