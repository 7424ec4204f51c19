import { expect } from "@playwright/test";
import type { Bridge } from "./bridge.ts";
import { type Colour, middle } from "./picture.ts";
import { middleOf, type Viewer } from "./viewer.ts";

export const violet: Colour = (red, green, blue) => blue > 150 && red > green + 35 && blue > red + 35;

export const ODOMETRY = ["/localization/kinematic_state", "nav_msgs/msg/Odometry"] as const;
export const rosHeader = (frame_id = "map") => ({ header: { frame_id } });
export const pose = (x: number, y: number, z = 0) => ({ position: { x, y, z }, orientation: { w: 1 } });
export const odometry = (x: number, y: number) => ({
  ...rosHeader(),
  child_frame_id: "base_link",
  pose: { pose: pose(x, y) },
});

export async function openCard(viewer: Viewer) {
  await viewer.choose("Replay", "ROS 2");
  return viewer.page.getByRole("region", { name: "ROS 2" });
}

export async function connect(viewer: Viewer, bridge: Bridge) {
  const card = await openCard(viewer);
  await card.getByLabel("Address").fill(`127.0.0.1:${String(await bridge.port())}`);
  await card.getByRole("button", { name: "Connect" }).click();
  await expect(card.getByRole("status")).toHaveText("ROS 2: Connected");
  return card;
}

/** Returns a function that waits until the pixels of a colour are centred on a point of the map. */
export async function lookAtCrossroads(viewer: Viewer) {
  await viewer.open("crossroads.xodr", { options: "view=0,0,0,70,1.5708,0&car=none" });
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
