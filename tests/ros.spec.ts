import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Bridge } from "./support/bridge.ts";
import { openCrossroads, saved, type } from "./support/driving.ts";
import { edited } from "./support/editing.ts";
import { requests } from "./support/hosts.ts";
import { type Colour, middle } from "./support/picture.ts";
import { middleOf, test as base, type Viewer } from "./support/viewer.ts";

const violet: Colour = (red, green, blue) => blue > 150 && red > green + 35 && blue > red + 35;
const blue: Colour = (red, green, blue) => red < 80 && green > 100 && green < 150 && blue > 195;
const orange: Colour = (red, green, blue) => red > 170 && green > 90 && green < 150 && blue < 55 && red > green + 60;

const ODOMETRY = ["/localization/kinematic_state", "nav_msgs/msg/Odometry"] as const;
const header = (frame_id = "map") => ({ header: { frame_id } });
const pose = (x: number, y: number, z = 0) => ({ position: { x, y, z }, orientation: { w: 1 } });
const odometry = (x: number, y: number) => ({ ...header(), child_frame_id: "base_link", pose: { pose: pose(x, y) } });

const test = base.extend<{ bridge: Bridge }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  bridge: async ({}, use) => {
    const bridge = new Bridge();
    await use(bridge);
    await bridge.stop();
  },
});

async function openCard({ page }: Viewer) {
  await page.getByRole("button", { name: "ROS 2" }).click();
  return page.getByRole("region", { name: "ROS 2" });
}

async function connect(viewer: Viewer, bridge: Bridge) {
  const card = await openCard(viewer);
  await card.getByLabel("Address").fill(`127.0.0.1:${String(await bridge.port())}`);
  await card.getByRole("button", { name: "Connect" }).click();
  await expect(card.getByRole("status")).toHaveText("ROS 2: Connected");
  return card;
}

/** Gives the function that tells the pixel of a point of the map, which lies about the middle of the picture. */
async function lookAtCrossroads(viewer: Viewer) {
  await viewer.visit("?map=/maps/crossroads.xodr#view=0,0,0,70,1.5708,0&car=none");
  // The ego's label has the ego's colour.
  await viewer.page.locator("road-lens").evaluate(({ shadowRoot }) => {
    const sheet = new CSSStyleSheet();
    sheet.insertRule(".of-ego { visibility: hidden }");
    shadowRoot?.adoptedStyleSheets.push(sheet);
  });
  await viewer.picture();
  const [scale, centre] = [await viewer.pixelsPerMetre(), await middleOf(viewer.canvas)];
  return async (colour: Colour, x: number, y: number) => {
    const miss = async () => {
      const found = middle((await viewer.picture()).find(colour).filter((pixel) => pixel.x > 345 && pixel.y > 60));
      return Math.hypot((found.x - centre.x) / scale - x, (centre.y - found.y) / scale - y);
    };
    await expect.poll(miss).toBeLessThan(0.7);
  };
}

test("pose, trajectory, objects and points are shown in the map's frame @both", async ({ viewer, bridge }) => {
  const expectAt = await lookAtCrossroads(viewer);
  const card = await connect(viewer, bridge);
  const points = [{ pose: pose(0, -15) }, { pose: pose(0, -5) }];
  await bridge.publish("/planning/trajectory", "autoware_planning_msgs/msg/Trajectory", { ...header(), points });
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
  const objects = { ...header("base_link"), objects: [object] };
  await bridge.publish("/objects", "autoware_perception_msgs/msg/DetectedObjects", objects);
  await expect(card).toContainText("no transform leads from map to base_link");
  await bridge.publish(...ODOMETRY, odometry(5, 0));
  await expectAt(violet, 6.4, 0);
  await expectAt(blue, 13, 3);

  // The lidar is turned a quarter to the left, and sees a patch 10 m ahead of itself.
  const transform = { translation: { x: 1, z: 2 }, rotation: { z: Math.SQRT1_2, w: Math.SQRT1_2 } };
  await bridge.publish("/tf_static", "tf2_msgs/msg/TFMessage", {
    transforms: [{ ...header("base_link"), child_frame_id: "lidar", transform }],
  });
  const patch = Array.from({ length: 1600 }, (_, index) => [
    9.6 + (index % 40) / 50,
    Math.floor(index / 40) / 50 - 0.4,
    -1.9,
    0,
  ]);
  await bridge.publish("/points", "sensor_msgs/msg/PointCloud2", {
    ...header("lidar"),
    ...{ width: patch.length, height: 1, point_step: 16, row_step: 16 * patch.length },
    fields: ["x", "y", "z"].map((name, axis) => ({ name, offset: 4 * axis, datatype: 7, count: 1 })),
    data: [...new Uint8Array(Float32Array.from(patch.flat()).buffer)],
  });
  await expectAt(orange, 6, 10);

  await card.getByRole("button", { name: "Disconnect" }).click();
  await expect.poll(async () => (await viewer.picture()).find(violet).length).toBe(0);
});

test("stale messages are dropped, a bad one or a topic without a schema is named, and a lost connection is made again", async ({
  viewer,
  bridge,
}) => {
  const expectAt = await lookAtCrossroads(viewer);
  const card = await connect(viewer, bridge);
  const ego = card.getByRole("group", { name: "Ego pose" });
  await bridge.publish(...ODOMETRY, ...Array.from({ length: 500 }, (_, step) => odometry(step / 50, 0)));
  await expect(ego).toContainText(/500 received, \d{3} dropped/);
  await expectAt(violet, 11.4, 0);
  await bridge.publish(...ODOMETRY, "\0\u0001\0\0cut short");
  await expect(ego).toContainText("Not shown");
  bridge.advertise("/own/pose", "acme_msgs/msg/Pose");
  await expect(card).toContainText("/own/pose: the bridge has no schema for acme_msgs/msg/Pose");

  const port = await bridge.port();
  await bridge.stop();
  await expect(card.getByRole("status")).toContainText("reconnecting");
  const second = new Bridge(port);
  try {
    await second.publish("/pose", "geometry_msgs/msg/PoseStamped", { ...header(), pose: pose(0, -12) });
    await expect(card.getByRole("status")).toHaveText("ROS 2: Connected");
    await expectAt(violet, 1.4, -12);
    await card.getByRole("combobox", { name: "Path" }).waitFor();
    await second.publish("/plan", "nav_msgs/msg/Path", {
      ...header(),
      poses: [{ pose: pose(9, 0) }, { pose: pose(19, 0) }],
    });
    await card.getByRole("combobox", { name: "Ego pose" }).selectOption("None");
    await expectAt(violet, 14, 0);
  } finally {
    await second.stop();
  }
});

test("our car, its clock, its lidar and its camera are published only when asked", async ({ viewer, bridge }) => {
  const tab = await openCrossroads(viewer);
  for (const name of ["Lidar", "Camera"])
    await tab.getByRole("group", { name, exact: true }).getByRole("checkbox").check();
  await viewer.page.getByRole("tab", { name: "Drive" }).click();
  const card = await connect(viewer, bridge);
  await card.getByLabel("Publish our car").check();
  const first = async (topic: string) => {
    await expect.poll(() => bridge.received(topic).length).toBeGreaterThan(0);
    return bridge.received(topic)[0];
  };
  expect(await first("/roadlens/odometry")).toMatchObject({ ...header(), pose: { pose: { position: { y: 0 } } } });
  expect(await first("/roadlens/lidar/points")).toMatchObject({ ...header("roadlens_lidar"), point_step: 20 });
  const { data, format } = (await first("/roadlens/camera/image/compressed")) as { data: number[]; format: string };
  expect([format, ...data.slice(0, 2)]).toEqual(["jpeg", 0xff, 0xd8]);
  const focal = expect.closeTo(640, 6);
  expect(await first("/roadlens/camera/camera_info")).toMatchObject({ k: [focal, 0, 639.5, 0, focal, 359.5, 0, 0, 1] });
  const optical = { child_frame_id: "roadlens_camera", transform: { rotation: { x: -0.5, y: 0.5, z: -0.5, w: 0.5 } } };
  expect(await first("/tf")).toMatchObject({ transforms: [{}, {}, optical] });
  expect(bridge.received("/clock")).toEqual([]);
  await card.getByLabel("Publish its clock").check();
  await viewer.press(".");
  await expect.poll(() => bridge.received("/clock").at(-1)).toMatchObject({ clock: { sec: 0, nanosec: 50_000_000 } });
});

/** The times of a topic's messages in milliseconds, as the MCAP library reads them. */
function timesIn(path: string, topic: string) {
  const script = `import json, sys
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
reader = make_reader(open(sys.argv[1], "rb"), decoder_factories=[DecoderFactory()])
print(json.dumps([each.message.log_time / 1e6 for each in reader.iter_decoded_messages(topics=[sys.argv[2]])]))`;
  return JSON.parse(String(execFileSync("python", ["-c", script, path, topic]))) as number[];
}

test("a recording has every step and its camera, through a pause and an edit", async ({ page, viewer }, info) => {
  const tab = await openCrossroads(viewer);
  await type(tab.getByLabel("Cars"), 2);
  await tab.getByRole("group", { name: "Camera", exact: true }).getByRole("checkbox").check();
  await page.getByRole("tab", { name: "Drive" }).click();
  const card = await openCard(viewer);
  const seconds = async () => parseFloat(/[\d.]+(?= s,)/.exec(await card.innerText())?.[0] ?? "0");
  const goOn = async () => expect.poll(seconds).toBeGreaterThan((await seconds()) + 0.15);
  await card.getByRole("button", { name: "Record" }).click();
  await goOn();
  await viewer.press("Space", ".", "e");
  await expect(card.getByRole("status")).toHaveText("ROS 2: Recording, paused");
  await viewer.select("3/0/-1");
  await viewer.press("Space");
  await edited(viewer, () => type(viewer.inspector.getByLabel("Speed limit"), 20));
  await goOn();
  const path = info.outputPath("drive.mcap");
  writeFileSync(path, await saved(card.getByRole("button", { name: "Stop and save" })));
  const [steps, frames] = [timesIn(path, "/roadlens/odometry"), timesIn(path, "/roadlens/camera/image/compressed")];
  expect(steps.length).toBeGreaterThan(7);
  expect(steps).toEqual(steps.map((_, index) => 50 * index));
  expect(frames).toEqual(steps.filter((time) => time % 100 === 0));
  await expect((await viewer.openTab("Drive")).getByLabel("Cars")).toHaveValue("2");
});

test("nothing is fetched or connected until the user asks, and a bad address says why", async ({ page, viewer }) => {
  const [asked, sockets] = [requests(page), [] as string[]];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  await viewer.visit("?map=/maps/crossroads.xodr");
  expect(asked.filter((address) => /\/(ros|edit|exporting)-/.test(address))).toEqual([]);
  const card = await openCard(viewer);
  expect(asked.filter((address) => address.includes("/ros-"))).toHaveLength(1);
  await card.getByLabel("Address").fill("ftp://127.0.0.1");
  await card.getByRole("button", { name: "Connect" }).click();
  await expect(card).toContainText("an address looks like");
  expect(sockets).toEqual([]);
});
