import { expect, type Locator, type Page } from "@playwright/test";
import { saved } from "./driving.ts";
import { holdMessages } from "./hosts.ts";
import { middleOf, type Viewer } from "./viewer.ts";

export const card = (page: Page) => page.getByRole("region", { name: "Edits" });
export const savedText = async (page: Page) =>
  (await saved(card(page).getByRole("button", { name: "Save", exact: true }))).toString();

export async function startEditing(viewer: Viewer, name: string, text: string, lane: string) {
  await viewer.openFromAbove(name, text);
  return editLane(viewer, lane);
}

export async function editLane(viewer: Viewer, lane: string) {
  await viewer.press("e");
  await viewer.select(lane);
  const fields = viewer.inspector.getByRole("group", { name: "Edit", exact: true });
  await expect(fields).toBeVisible();
  return fields;
}

/** Does something, and waits until the map has been read again. */
export async function edited({ page }: Viewer, action: () => Promise<unknown>) {
  await page.evaluate(
    `window.loaded = new Promise((done) => document.querySelector("road-lens").addEventListener("load", () => done())), 0`,
  );
  await action();
  await page.evaluate("window.loaded");
  await expect(card(page)).toHaveAttribute("aria-busy", "false");
}

/** Keeps every edit from being shown until the function that is given back is called, as that of a large map would be. */
export const holdEdits = (page: Page) => holdMessages(page, "revise");

/** Drags a handle by some pixels, and leaves the button down. */
export async function drag(handle: Locator, x: number, y: number) {
  const [from, { mouse }] = [await middleOf(handle), handle.page()];
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(from.x + x, from.y + y, { steps: 3 });
}
