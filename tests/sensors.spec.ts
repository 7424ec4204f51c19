import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { openCrossroads, saved, type } from "./support/driving.ts";
import { asphalt, type Colour, middle, Picture } from "./support/picture.ts";
import { test } from "./support/viewer.ts";

const furniture: Colour = (red, green, blue) => red === 230 && green === 159 && blue === 0;
const steel: Colour = (red, green, blue) => red < 150 && green > red && blue > green;

interface Index {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
  frames: { time: number; position: number[] }[];
}

test("the lidar's points are drawn, and its scan is the command's @both", async ({ page, viewer }, info) => {
  const tab = await openCrossroads(viewer);
  const [before, lidar] = [await viewer.picture(), tab.getByRole("group", { name: "Lidar" })];
  await lidar.getByRole("checkbox").check();
  await lidar.getByRole("button", { name: "16 channels" }).click();
  await expect.poll(async () => (await viewer.picture()).differences(before)).toBeGreaterThan(500);
  await lidar.getByText("Settings and mount").click();
  await type(lidar.getByLabel("Range, m"), 9000);
  await expect(page.getByRole("alert")).toContainText("the range must be from 1 to 500");
  await expect(lidar.getByLabel("Range, m")).toHaveValue("100");

  const own = info.outputPath("scan.pcd");
  const options = ["--from", "1/0/-1", "--preset", "16", "-o", own];
  execFileSync("target/release/roadlens", ["lidar", "tests/maps/crossroads.xodr", ...options]);
  const header = (file: Buffer) => file.subarray(0, file.indexOf("DATA")).toString();
  expect(header(await saved(lidar.getByRole("button", { name: "Save the scan" })))).toBe(header(readFileSync(own)));
  await lidar.getByRole("checkbox").uncheck();
  await expect.poll(async () => (await viewer.picture()).differences(before)).toBe(0);
});

test("the camera has an inset, and saves frames in which a post is where it should be @both", async ({
  page,
  viewer,
}, info) => {
  const camera = (await openCrossroads(viewer)).getByRole("group", { name: "Camera" });
  await camera.getByRole("checkbox").check();
  const inset = page.getByRole("figure", { name: "The car's camera" }).locator("canvas");
  await expect.poll(async () => Picture.read(await inset.screenshot()).find(asphalt).length).toBeGreaterThan(2000);
  await camera.getByText("Settings and mount").click();
  await type(camera.getByLabel("Frames"), 3);
  writeFileSync(info.outputPath("film.zip"), await saved(camera.getByRole("button", { name: "Save 3 frames" })));
  execFileSync("python3", ["-m", "zipfile", "--extract", info.outputPath("film.zip"), info.outputPath()]);

  const { fx, fy, cx, cy, frames } = JSON.parse(readFileSync(info.outputPath("camera.json"), "utf8")) as Index;
  expect(frames.map(({ time }) => time)).toEqual([0, 0.1, 0.2]);
  const [x = 0, y = 0, z = 0] = frames[2]?.position ?? [];
  const [column, top] = [cx - (fx * (4 - y)) / (-25 - x), cy - (fy * (3 - z)) / (-25 - x)];
  for (const [kind, colour] of [
    ["colour", steel],
    ["class", furniture],
  ] as const) {
    const picture = Picture.read(readFileSync(info.outputPath(`${kind}/0002.png`)));
    expect([picture.image.width, picture.image.height]).toEqual([1280, 720]);
    const post = picture.find(colour).filter((pixel) => pixel.x < cx - 50 && pixel.y < cy);
    expect(Math.abs(middle(post).x - column)).toBeLessThan(1);
    expect(Math.abs((post[0]?.y ?? 0) - top)).toBeLessThan(1.5);
  }
});
