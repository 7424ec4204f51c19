import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { litGreen, litRed, openCrossroads, saved, setLight, type } from "./support/driving.ts";
import { holdMessages } from "./support/hosts.ts";
import { asphalt, carPaint, type Colour, middle, Picture } from "./support/picture.ts";
import { connect, lookAtCrossroads, ODOMETRY, odometry, pose, rosHeader, violet } from "./support/ros.ts";
import { cell, COMMAND, fixture, test } from "./support/viewer.ts";

const chevron: Colour = (red, green, blue) => red < 110 && green > 170 && blue > 235;
const magenta: Colour = (red, green, blue) => red > 150 && green < 40 && blue > 150;

/** Makes a flat magenta triangle, 4 long along z and 1 wide. */
function glb() {
  const data = Buffer.from(Float32Array.of(-0.5, 0, 0, 0.5, 0, 0, 0, 0.5, 4).buffer);
  const text = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1] } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-0.5, 0, 0], max: [0.5, 0.5, 4] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36 }],
  }).padEnd(1024);
  const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer);
  const chunks = [words(1024), "JSON", text, words(36), "BIN\0", data];
  return Buffer.concat(["glTF", words(2, 12 + 8 + 1024 + 8 + 36), ...chunks].map((part) => Buffer.from(part)));
}

const furniture: Colour = (red, green, blue) => red === 230 && green === 159 && blue === 0;
const steel: Colour = (red, green, blue) => red < 150 && green > red && blue > green;

interface Index {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
  frames: { time: number; position: number[] }[];
}
const blue: Colour = (red, green, blue) => red < 80 && green > 100 && green < 150 && blue > 195;
const orange: Colour = (red, green, blue) => red > 170 && green > 90 && green < 150 && blue < 55 && red > green + 60;

test("a car is driven and watched, and its sensors are used @both", async ({ page, viewer, bridge }, info) => {
  await test.step("the car drives a route to a held light and on to its end, and reports the trip", async () => {
    const tab = await openCrossroads(viewer);
    await setLight(page, "east", "red");
    await setLight(page, "north", "red");
    const start = await viewer.picture();
    expect(start.find(litGreen)).toEqual([]);
    expect(middle(start.find(litRed)).x).toBeGreaterThan(middle(start.find(carPaint)).x);
    expect(start.find(chevron)).toEqual([]);

    await viewer.car.getByRole("combobox").selectOption("4");
    await viewer.press("Space");
    // From 2.2 m along the lane until its nose is half a metre short of the light.
    await expect(cell(tab, "Driven")).toHaveText("27.1 m");
    await expect(viewer.car).toContainText("0 km/h");
    expect((await viewer.picture()).find(chevron).length).toBeGreaterThan(50);
    await viewer.select("light:east");
    await viewer.inspector.getByRole("button", { name: "Green" }).click();
    await expect(viewer.car).toContainText("Arrived.");
    await expect(cell(tab, "Driven")).toHaveText("65.6 m");
    await expect(cell(tab, "By the map")).toHaveText("65.6 m");
    await tab.getByText("3 lanes, in order").click();
    await expect(tab.locator(".trip-list")).toHaveText([/Lanes\s+1\/0\/-1\s+2\/0\/-1\s+3\/0\/-1/, /Roads\s+1\s+2\s+3/]);
    expect((await viewer.picture()).find(litGreen).length).toBeGreaterThan(20);
    await expect(setLight(page, "post", "red")).rejects.toThrow('no light "post"');
    await expect(setLight(page, "east", "blue")).rejects.toThrow("red, amber, green or null");
  });

  await test.step("the car is seen from behind, from its seat and from above", async () => {
    const tab = await openCrossroads(viewer);
    // From afar, a red light has the car's colour.
    await setLight(page, "north", "green");
    const paintFrom = async (name: string) => {
      await tab.getByRole("button", { name, exact: true }).click();
      return (await viewer.picture()).find(carPaint).length;
    };
    const [chase, driver, overhead] = [
      await paintFrom("Chase"),
      await paintFrom("Driver"),
      await paintFrom("Overhead"),
    ];
    expect(driver).toBe(0);
    expect(overhead).toBeGreaterThan(50);
    expect(chase).toBeGreaterThan(5 * overhead);
    await expect(page.getByRole("button", { name: "Top view" })).toHaveAttribute("aria-pressed", "true");
  });

  await test.step("a dropped model replaces the car and can be fitted; a bad one changes nothing", async () => {
    const tab = await openCrossroads(viewer);
    const extent = async () => {
      const pixels = (await viewer.picture()).find(magenta);
      return (["x", "y"] as const).map((axis) => new Set(pixels.map((pixel) => pixel[axis])).size);
    };
    await viewer.drop({ "wedge.glb": glb() });
    await expect(tab).toContainText("wedge.glb");
    await type(tab.getByLabel("Scale"), 2);
    const pixelsPerMetre = await viewer.pixelsPerMetre();
    await expect
      .poll(async () => Math.round(((await extent())[0] ?? 0) / pixelsPerMetre / 2))
      .toBeGreaterThanOrEqual(3);
    await tab.getByLabel("Forward axis").selectOption("+x");
    await expect.poll(async () => Math.round(((await extent())[0] ?? 0) / pixelsPerMetre)).toBe(2);

    await viewer.drop({ "cut.glb": glb().subarray(0, 500) });
    await expect(page.getByRole("alert")).toContainText("cut.glb cannot be the car: it is cut short");
    const picture = await viewer.picture();
    expect([picture.find(magenta).length > 0, picture.find(carPaint)]).toEqual([true, []]);
    await tab.getByRole("button", { name: "Use the default car" }).click();
    await expect.poll(async () => (await viewer.picture()).find(carPaint).length).toBeGreaterThan(20);
  });

  await test.step("the lidar's points are drawn, and its scan is the command's", async () => {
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
    execFileSync(COMMAND, ["lidar", "tests/maps/crossroads.xodr", ...options]);
    const header = (file: Buffer) => file.subarray(0, file.indexOf("DATA")).toString();
    expect(header(await saved(lidar.getByRole("button", { name: "Save the scan" })))).toBe(header(readFileSync(own)));
    await lidar.getByRole("checkbox").uncheck();
    await expect.poll(async () => (await viewer.picture()).differences(before)).toBe(0);
  });

  await test.step("the camera has an inset, and saves frames in which a post is where it should be", async () => {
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

  await test.step("pose, trajectory, objects and points are shown in the map's frame", async () => {
    const expectAt = await lookAtCrossroads(viewer);
    const card = await connect(viewer, bridge);
    const points = [{ pose: pose(0, -15) }, { pose: pose(0, -5) }];
    await bridge.publish("/planning/trajectory", "autoware_planning_msgs/msg/Trajectory", { ...rosHeader(), points });
    await expectAt(violet, 0, -10);
    await card.getByRole("combobox", { name: "Path" }).selectOption("None");

    const object = {
      classification: [
        { label: 7, probability: 0.1 },
        { label: 1, probability: 0.9 },
      ],
      kinematics: { pose_with_covariance: { pose: pose(8, 3, 0.5) } },
      shape: { dimensions: { x: 4, y: 2, z: 1 } },
    };
    const objects = { ...rosHeader("base_link"), objects: [object] };
    await bridge.publish("/objects", "autoware_perception_msgs/msg/DetectedObjects", objects);
    await expect(card).toContainText("no transform leads from map to base_link");
    await bridge.publish(...ODOMETRY, odometry(5, 0));
    await expectAt(violet, 6.4, 0);
    await expectAt(blue, 13, 3);

    // The lidar is turned a quarter to the left, and sees a patch 10 m ahead of itself.
    const transform = { translation: { x: 1, z: 2 }, rotation: { z: Math.SQRT1_2, w: Math.SQRT1_2 } };
    await bridge.publish("/tf_static", "tf2_msgs/msg/TFMessage", {
      transforms: [{ ...rosHeader("base_link"), child_frame_id: "lidar", transform }],
    });
    const patch = Array.from({ length: 1600 }, (_, index) => [
      9.6 + (index % 40) / 50,
      Math.floor(index / 40) / 50 - 0.4,
      -1.9,
      0,
    ]);
    await bridge.publish("/points", "sensor_msgs/msg/PointCloud2", {
      ...rosHeader("lidar"),
      ...{ width: patch.length, height: 1, point_step: 16, row_step: 16 * patch.length },
      fields: ["x", "y", "z"].map((name, axis) => ({ name, offset: 4 * axis, datatype: 7, count: 1 })),
      data: [...new Uint8Array(Float32Array.from(patch.flat()).buffer)],
    });
    await expectAt(orange, 6, 10);

    await card.getByRole("button", { name: "Disconnect" }).click();
    await expect.poll(async () => (await viewer.picture()).find(violet).length).toBe(0);
  });
});

test("a camera recording ends with its copy of the map, and leaves the drive free", async ({ page, viewer }) => {
  const camera = (await openCrossroads(viewer)).getByRole("group", { name: "Camera" });
  await camera.getByRole("checkbox").check();
  await camera.getByText("Settings and mount").click();
  await type(camera.getByLabel("Frames"), 2);
  const [release, save] = [await holdMessages(page, "addFrame"), camera.getByRole("button", { name: "Save 2 frames" })];
  await save.click();
  await expect(save).toBeHidden();
  await page.evaluate(() => (location.hash += "&layers=lanes,draped"));
  await expect(save).toBeVisible();
  await release();
  expect((await saved(save)).length).toBeGreaterThan(0);
});

test("a drive is stepped, steered and used to test a map", async ({ page, viewer }) => {
  await test.step("the drive goes on by single steps, and starts again", async () => {
    const tab = await openCrossroads(viewer);
    for (const time of ["0.05 s", "0.10 s"]) {
      await viewer.car.getByRole("button", { name: "One step" }).click();
      await expect(cell(tab, "Time")).toHaveText(time);
    }
    await viewer.car.getByRole("button", { name: "Restart" }).click();
    await expect(cell(tab, "Time")).toHaveText("0.00 s");
  });

  await test.step("after playing at 8×, the report and a held light count from the step on screen", async () => {
    const tab = await openCrossroads(viewer);
    await setLight(page, "east", "green");
    await viewer.car.getByRole("combobox").selectOption("8");
    // One frame at 8× fills the buffer with 4.8 s of the drive.
    await viewer.canvas.evaluate(async (canvas) => {
      const press = () => canvas.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
      press();
      await new Promise(requestAnimationFrame);
      press();
    });
    await viewer.press(".", ".");
    await expect(cell(tab, "Time")).toHaveText("0.10 s");
    await expect(cell(tab, "Driven")).toHaveText("0.0 m");
    await setLight(page, "east", "red");
    await viewer.press("Space");
    await expect(cell(tab, "Driven")).toHaveText("27.1 m");

    await viewer.car.getByRole("button", { name: "Restart" }).dblclick();
    await expect.poll(async () => parseFloat(await cell(tab, "Time").innerText())).toBeGreaterThan(30);
    await expect(cell(tab, "Driven")).toHaveText("27.1 m");
  });

  await test.step("the arrow keys drive the car, whose lane, s and t are shown", async () => {
    await openCrossroads(viewer);
    await viewer.press("d");
    await expect(viewer.car).toContainText(/1\/0\/-1\s+s 2.2\s+t 0.00/);
    await page.keyboard.down("ArrowUp");
    await expect(viewer.car).toContainText(/s ([3-9]|\d\d)\.\d\s+t 0.00/);
    await page.keyboard.down("ArrowLeft");
    await expect(viewer.car).toContainText("Off the lanes");
    await page.keyboard.up("ArrowUp");
    await page.keyboard.up("ArrowLeft");
    await viewer.press("d");
    await expect(viewer.car).toContainText(/\d\/0\/-1/);
  });

  await test.step("driving every lane marks where a car is stuck", async () => {
    await viewer.openFromAbove("broken.xodr", fixture("crossroads.xodr").replace('x="4" y="0"', 'x="5" y="0"'));
    const tab = await viewer.openTab("Drive");
    await tab.getByRole("button", { name: "Drive every lane" }).click();
    await viewer.findings
      .getByRole("button", { name: /A car is stuck/ })
      .first()
      .click();
    await viewer.findings.getByText("a car from lane 2/0/-1 to 3/0/-1 is stuck: they are 1.00 m apart").click();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
    await expect(await viewer.openTab("Drive")).toContainText("6 lanes, 0.120 km: 3 findings");
  });

  await test.step("what a drive finds is listed on a map whose check found nothing", async () => {
    // The lane's centre is moved in to a radius of 0.9 m, where it turns by over 0.5 rad in 0.5 m.
    const tightRing = fixture("ring.xodr")
      .replaceAll("<lanes>", '<lanes><laneOffset s="0" a="24.9" b="0" c="0" d="0"/>')
      .replaceAll('a="8"', 'a="1.6"');
    await viewer.openFromAbove("tight.xodr", tightRing);
    await expect(page.getByRole("tab", { name: "No findings" })).toBeVisible();
    const tab = await viewer.openTab("Drive");
    await tab.getByRole("button", { name: "Drive every lane" }).click();
    await expect(viewer.findings.getByRole("button", { name: /A car turns on the spot/ })).toBeVisible();
  });

  await test.step("with no route, the car drives up to the break, where its clock stops", async () => {
    const broken = fixture("crossroads.xodr").replace(/(<road [^>]*id="2".*?)<successor id="-1"\/>/s, "$1");
    await viewer.open("broken.xodr", { text: broken, options: "route=1/0/-1+to+3/0/-1" });
    await setLight(page, "east", "green");
    const tab = await viewer.openTab("Drive");
    await viewer.car.getByRole("combobox").selectOption("8");
    await viewer.press("Space");
    await expect(viewer.car).toContainText("No route to 3/0/-1. The way ends at the goal, with no link onto it");
    await viewer.press("Space");
    await viewer.picture();
    const time = await cell(tab, "Time").innerText();
    await viewer.press(".", ".", ".");
    await viewer.picture();
    await expect(cell(tab, "Time")).toHaveText(time);

    await viewer.choose("Share", "Link");
    await page.getByRole("button", { name: "Share this part" }).click();
    await expect(page.getByRole("dialog")).toContainText(/\d roads/);
    await page.goto(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
    await expect(page).toHaveTitle(/^broken-part/);
    await expect(page.getByRole("region", { name: "Route" })).toContainText("No route to 3/0/-1");
  });
});
