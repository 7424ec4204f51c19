import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Bridge } from "./support/bridge.ts";
import { openCrossroads, saved, type } from "./support/driving.ts";
import { edited } from "./support/editing.ts";
import { holdBack, requests } from "./support/hosts.ts";
import { connect, lookAtCrossroads, ODOMETRY, odometry, openCard, pose, rosHeader, violet } from "./support/ros.ts";
import { test } from "./support/viewer.ts";

/** Returns the times of a topic's messages in milliseconds, as the MCAP library reads them. */
function timesIn(path: string, topic: string) {
  const script = `import json, sys
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
reader = make_reader(open(sys.argv[1], "rb"), decoder_factories=[DecoderFactory()])
print(json.dumps([each.message.log_time / 1e6 for each in reader.iter_decoded_messages(topics=[sys.argv[2]])]))`;
  return JSON.parse(String(execFileSync("python", ["-c", script, path, topic]))) as number[];
}

test("ROS 2 is connected on request, published to, recorded and listened to", async ({
  page,
  viewer,
  bridge,
}, info) => {
  await test.step("nothing is fetched or connected until the user asks, and a bad address says why", async () => {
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
    await card.getByRole("button", { name: "Close" }).click();
  });

  await test.step("a recording has every step and its camera, from the start and through a pause and an edit", async () => {
    const tab = await openCrossroads(viewer);
    await type(tab.getByLabel("Cars"), 2);
    const releaseTools = await holdBack(page, /\/tools-\w+\.wasm$/);
    await tab.getByRole("group", { name: "Camera", exact: true }).getByRole("checkbox").check();
    await page.getByRole("tab", { name: "Drive" }).click();
    const card = await openCard(viewer);
    const seconds = async () => parseFloat(/[\d.]+(?= s,)/.exec(await card.innerText())?.[0] ?? "0");
    const goOn = async () => expect.poll(seconds).toBeGreaterThan((await seconds()) + 0.15);
    await card.getByRole("button", { name: "Record" }).click();
    releaseTools();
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

  await test.step("our car, its clock, its lidar and its camera are published only when asked", async () => {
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
    expect(await first("/roadlens/odometry")).toMatchObject({ ...rosHeader(), pose: { pose: { position: { y: 0 } } } });
    expect(await first("/roadlens/lidar/points")).toMatchObject({ ...rosHeader("roadlens_lidar"), point_step: 20 });
    const { data, format } = (await first("/roadlens/camera/image/compressed")) as { data: number[]; format: string };
    expect([format, ...data.slice(0, 2)]).toEqual(["jpeg", 0xff, 0xd8]);
    const focal = expect.closeTo(640, 6);
    expect(await first("/roadlens/camera/camera_info")).toMatchObject({
      k: [focal, 0, 639.5, 0, focal, 359.5, 0, 0, 1],
    });
    const optical = {
      child_frame_id: "roadlens_camera",
      transform: { rotation: { x: -0.5, y: 0.5, z: -0.5, w: 0.5 } },
    };
    expect(await first("/tf")).toMatchObject({ transforms: [{}, {}, optical] });
    expect(bridge.received("/clock")).toEqual([]);
    await card.getByLabel("Publish its clock").check();
    await viewer.press(".");
    await expect.poll(() => bridge.received("/clock").at(-1)).toMatchObject({ clock: { sec: 0, nanosec: 50_000_000 } });
    await card.getByRole("button", { name: "Disconnect" }).click();
  });

  await test.step("stale messages are dropped, a bad one or a topic without a schema is named, and a lost connection is made again", async () => {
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
      await second.publish("/pose", "geometry_msgs/msg/PoseStamped", { ...rosHeader(), pose: pose(0, -12) });
      await expect(card.getByRole("status")).toHaveText("ROS 2: Connected");
      await expectAt(violet, 1.4, -12);
      await card.getByRole("combobox", { name: "Path" }).waitFor();
      await second.publish("/plan", "nav_msgs/msg/Path", {
        ...rosHeader(),
        poses: [{ pose: pose(9, 0) }, { pose: pose(19, 0) }],
      });
      await card.getByRole("combobox", { name: "Ego pose" }).selectOption("None");
      await expectAt(violet, 14, 0);
    } finally {
      await second.stop();
    }
  });

  await test.step("a subscription that the bridge refuses because it came too soon is made again", async () => {
    const topic = {
      id: 7,
      topic: "/pose",
      encoding: "cdr",
      schemaName: "geometry_msgs/msg/PoseStamped",
      schema: "int8 a",
    };
    const asked: number[] = [];
    await page.routeWebSocket("ws://localhost:8765", (socket) => {
      socket.send(JSON.stringify({ op: "serverInfo", name: "", capabilities: [] }));
      socket.send(JSON.stringify({ op: "advertise", channels: [topic] }));
      socket.onMessage((text) => {
        const { subscriptions = [] } = JSON.parse(String(text)) as { subscriptions?: { channelId: number }[] };
        const isFirst =
          asked.push(...subscriptions.map(({ channelId }) => channelId)) === 1 && subscriptions.length > 0;
        if (isFirst) socket.send(JSON.stringify({ op: "status", level: 2, message: "Unknown channel ID: 7" }));
      });
    });
    await viewer.visit("?map=/maps/crossroads.xodr");
    const card = await openCard(viewer);
    await card.getByRole("button", { name: "Connect" }).click();
    await expect.poll(() => asked).toEqual([7, 7]);
    await expect(card).not.toContainText("Unknown channel");
  });
});
