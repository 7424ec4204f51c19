import { writeFile } from "node:fs/promises";
import { expect, type TestInfo } from "@playwright/test";
import { asphalt } from "./support/picture.ts";
import { about, Sight } from "./support/sight.ts";
import { cell, test, type Viewer } from "./support/viewer.ts";

const RADIUS = 40;
const SPACING = 200;
const SIDE = 20;

/** Rings 8 m wide on a square grid, padded to the size from which a picture is kept. */
function city(width = 4) {
  const lane = (id: number) =>
    `<lane id="${String(id)}" type="driving"><width sOffset="0" a="${String(width)}" b="0" c="0" d="0"/></lane>`;
  const ring = (_: unknown, id: number) => {
    const [x, y, length] = [SPACING * (id % SIDE), SPACING * Math.floor(id / SIDE) - RADIUS, 2 * Math.PI * RADIUS];
    return `<road id="${String(id)}" length="${String(length)}" junction="-1"><planView>
      <geometry s="0" x="${String(x)}" y="${String(y)}" hdg="0" length="${String(length)}">
      <arc curvature="${String(1 / RADIUS)}"/></geometry></planView>
      <lanes><laneSection s="0"><left>${lane(1)}</left><right>${lane(-1)}</right></laneSection></lanes></road>`;
  };
  return `<OpenDRIVE>${Array.from({ length: SIDE ** 2 }, ring).join("")}<!--${" ".repeat(8e6)}--></OpenDRIVE>`;
}

async function open({ page }: Viewer, info: TestInfo, text: string) {
  await writeFile(info.outputPath("city.xodr"), text);
  await page.locator("input[type=file]").setInputFiles(info.outputPath("city.xodr"));
  await expect(page).toHaveTitle("city.xodr · Roadlens");
}

async function expectRing(viewer: Viewer, width: number) {
  const [x, y] = [7 * SPACING, 11 * SPACING];
  const sight = await Sight.of(viewer, [x + RADIUS, y + 3], { zoom: 2 });
  const edges = [RADIUS - width, RADIUS + width].map((radius) => x + Math.sqrt(radius ** 2 - 5 ** 2));
  expect(sight.edges(asphalt, [[x + 32, x + 48], y + 5])).toEqual(about(edges, 0.04));
  await sight.expectName([x + RADIUS + 1, y + 5], `${String(11 * SIDE + 7)}/0/-1`);
}

/** Notes whether the page ever says that it shows a map that it has not read yet. */
const WATCH_READING = `new MutationObserver(() => {
  window.wasUnread ||= document.querySelector("road-lens").shadowRoot.textContent.includes("Reading the details");
}).observe(document.querySelector("road-lens").shadowRoot, { subtree: true, childList: true, characterData: true })`;

/** Says whether the picture came before the map was read. */
async function reopen(viewer: Viewer, info: TestInfo, text: string) {
  await viewer.visitEmpty();
  await viewer.page.evaluate(WATCH_READING);
  await open(viewer, info, text);
  await expect(viewer.car).toBeVisible();
  return viewer.page.evaluate<boolean>("window.wasUnread");
}

test("a large map is exact close up, and reopens from its kept picture until that is cleared @both", async ({
  page,
  viewer,
}, info) => {
  expect(await reopen(viewer, info, city())).toBe(false);
  const first = await viewer.picture();
  await expect(cell(await viewer.openTab("Map"), "city.xodr")).toContainText("MB");
  await page.getByRole("tab", { name: "Map" }).click();

  expect(await reopen(viewer, info, city())).toBe(true);
  expect((await viewer.picture()).differences(first)).toBe(0);
  await expectRing(viewer, 4);

  await (await viewer.openTab("Map")).getByRole("button", { name: "Clear the cache" }).click();
  await expect(page.getByText("Tile cache")).toBeHidden();
  expect(await reopen(viewer, info, city())).toBe(false);
});

test("a map of the same name and size with other contents is read anew", async ({ viewer }, info) => {
  await reopen(viewer, info, city());
  await expect(cell(await viewer.openTab("Map"), "city.xodr")).toBeVisible();
  await viewer.page.getByRole("tab", { name: "Map" }).click();
  expect(await reopen(viewer, info, city(2))).toBe(false);
  await expectRing(viewer, 2);
});

test("a full store costs only speed", async ({ page, viewer }, info) => {
  const device = await page.context().newCDPSession(page);
  await device.send("Storage.overrideQuotaForOrigin", { origin: new URL(viewer.address).origin, quotaSize: 1 });
  await reopen(viewer, info, city());
  await expect(page.getByRole("tab", { name: /Findings \d/ })).toBeVisible();
  expect(await reopen(viewer, info, city())).toBe(false);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a load can be cancelled, and the map stays", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  const before = await viewer.picture();
  await page.route("**/slow.xodr", () => undefined);
  const outcome = page
    .locator("road-lens")
    .evaluate((element: HTMLElementTagNameMap["road-lens"]) =>
      element.load("slow.xodr").catch((error: unknown) => (error as Error).name),
    );
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await outcome).toBe("AbortError");
  await expect(page.getByText("Opening the map was cancelled.")).toBeVisible();
  expect((await viewer.picture()).differences(before)).toBe(0);
});
