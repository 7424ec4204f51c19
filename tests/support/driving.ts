import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Colour } from "./picture.ts";
import type { Viewer } from "./viewer.ts";

export const litRed: Colour = (red, green, blue) => red > 245 && green < 55 && blue < 50;
export const litGreen: Colour = (red, green, blue) => red < 40 && green > 225 && blue > 105 && blue < 140;

/** Parks the car on the first lane of the road that runs east, and returns the Drive tab. */
export async function openCrossroads(viewer: Viewer) {
  await viewer.open("crossroads.xodr", { options: "view=top&route=1/0/-1+to+3/0/-1" });
  await expect(viewer.page.getByRole("region", { name: "Route" })).toBeVisible();
  await expect(viewer.canvas).toHaveAttribute("aria-busy", "false");
  await expect(viewer.car).toContainText("1/0/-1");
  return viewer.openTab("Drive");
}

export const setLight = (page: Page, id: string, colour: string | null) =>
  page.evaluate(`document.querySelector("road-lens").setLight(...${JSON.stringify([id, colour])})`);

export async function type(field: Locator, value: number) {
  await field.fill(String(value));
  await field.press("Enter");
}

export async function saved(button: Locator) {
  const [download] = await Promise.all([button.page().waitForEvent("download", { timeout: 90_000 }), button.click()]);
  return readFile(await download.path());
}
