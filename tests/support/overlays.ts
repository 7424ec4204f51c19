import type { Page } from "@playwright/test";
import { PNG } from "pngjs";

export const overlaysOn = (page: Page) => page.getByRole("region", { name: "Overlays" });

const lane = (id: number, type = "driving") =>
  `<lane id="${String(id)}" type="${type}"><width sOffset="0" a="3" b="0" c="0" d="0"/></lane>`;

/** It runs east for 100 m from 690000, 5335000 in UTM zone 32, with lanes of 3 m: one each way, and a pavement to the south. */
export const STREET = `<OpenDRIVE><header revMajor="1" revMinor="7">
  <geoReference>+proj=utm +zone=32 +datum=WGS84</geoReference><offset x="690000" y="5335000" z="0" hdg="0"/></header>
  <road id="1" length="100" junction="-1">
  <planView><geometry s="0" x="0" y="0" hdg="0" length="100"><line/></geometry></planView>
  <lanes><laneSection s="0"><left>${lane(1)}</left><center><lane id="0" type="none"/></center>
  <right>${lane(-1)}${lane(-2, "sidewalk")}</right></laneSection></lanes></road></OpenDRIVE>`;

/** Car 7 goes east at 10 m/s, and crosses the kerb at x = 60. Car 8 goes west at 5 m/s. */
export function table(header = "time,id,x,y", ticks = 1) {
  const rows = Array.from({ length: 91 }, (_, step) => {
    const [time, drift] = [(step * ticks) / 10, Math.max(0, Math.min(step - 45, 30)) / 10];
    return `${[time, 7, step, -1.5 - drift].join()}\n${[time, 8, 95 - step / 2, 1.5].join()}\n`;
  });
  return `${header}\n${rows.join("")}`;
}

export const pcd = (points: number[][]) =>
  `FIELDS x y z intensity\nSIZE 4 4 4 4\nTYPE F F F F\nPOINTS ${String(points.length)}\nDATA ascii\n` +
  points.map((point) => `${point.join(" ")}\n`).join("");

export function png(width: number, height: number, colourAt: (x: number, y: number) => number[]) {
  const image = new PNG({ width, height });
  for (let pixel = 0; pixel < width * height; pixel++)
    image.data.set([...colourAt(pixel % width, Math.floor(pixel / width)), 255], 4 * pixel);
  return PNG.sync.write(image);
}
