// The engine's wasm by itself, on one thread.

import type * as Engine from "../../../web/generated/engine.js";
import type { Tab } from "../tab.ts";

export const CARS = 1000;
/** Of the drive. The first minute, in which cars get to know their streets, counts too. */
const SECONDS = 120;
const SCANS = 300;

/** Milliseconds to put the cars on the map; for a second of a drive, with all that the page is sent; and for a scan. */
export async function drive(tab: Tab, path: string) {
  await tab.offer(path);
  await tab.quiet();
  return tab.page.evaluate(
    async ([vehicles, seconds, scans]) => {
      const engine = (await import(new URL("engine.js", location.href).href)) as typeof Engine;
      await engine.default({ module_or_path: "engine_bg.wasm" });
      const [file, files] = [probe.file(), new engine.Files(probe.file().size)];
      files.add(file.name, file.size);
      files.append(new Uint8Array(await file.arrayBuffer()));
      const map = new engine.OpenMap(files, false, false, Number);
      map.divide();
      const [sensors, [[, lidar]], start] = [new engine.Sensors(), engine.sensorDefaults(), performance.now()];
      const drive = engine.Drive.start(map, { vehicles, pedestrians: 0, seed: 1, from: null, to: null });
      if (!drive) throw new Error("the map has no lane for a car");
      const setOff = performance.now();
      while (drive.time < seconds) {
        drive.step(map, drive.tick);
        drive.firstCar(map);
        drive.figures(map, false);
        drive.aspects();
      }
      const second = (performance.now() - setOff) / seconds;
      let scanning = 0;
      for (let scan = 0; scan < scans; scan++) {
        drive.step(map, drive.tick);
        drive.step(map, drive.tick);
        const before = performance.now();
        sensors.lookAt(drive.time, Float64Array.from(drive.firstCar(map)?.placement ?? []), drive.figures(map, false));
        sensors.scan(map, lidar, false);
        scanning += performance.now() - before;
      }
      return { placing: setOff - start, second, scan: scanning / scans };
    },
    [CARS, SECONDS, SCANS] as const,
  );
}
