import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { embed, requests, type RoadLens, set } from "./support/hosts.ts";
import { overlaysOn, pcd, STREET, table } from "./support/overlays.ts";
import { openDialog, save } from "./support/sharing.ts";
import { COMMAND, test, Viewer } from "./support/viewer.ts";

const CLOUD = pcd([
  [50, 8, 2, 1],
  [51, 8, 3, 2],
]);
const linkOf = (page: Page) => page.locator("road-lens").evaluate((element: RoadLens) => element.link());

/** This is the moment at which car 7 leaves its lane. */
async function expectDeparture(page: Page) {
  await expect(page.getByRole("region", { name: "Track", exact: true }).getByRole("heading")).toHaveText("Track 7");
  await expect(page.getByRole("region", { name: "Timeline" }).getByRole("timer")).toHaveText("6.00 s");
}

test("overlays travel with their map", async ({ page, viewer, newPage, newViewer }, info) => {
  const overlays = overlaysOn(page);

  await test.step("a reload brings back what was dropped, at the same moment", async () => {
    await viewer.visitEmpty();
    await viewer.drop({ "street.xodr": STREET, "drive.csv": table(), "private.pcd": CLOUD });
    await overlays.getByRole("combobox", { name: "Track" }).selectOption("Track 7");
    await page.getByRole("slider", { name: "Time" }).fill("6");
    await overlays.getByRole("checkbox", { name: "private.pcd" }).uncheck();
    await expect(page).toHaveURL(/hidden.*&time=6$/);
    await page.reload();
    await expectDeparture(page);
    await expect(overlays.getByRole("checkbox", { name: "private.pcd" })).not.toBeChecked();
  });

  await test.step("a link and a saved file hold those that are shown, unless the user leaves them out", async () => {
    const [link, dialog, path] = [await linkOf(page), await openDialog(viewer), info.outputPath("saved.html")];
    await save(page, "Save as one HTML file", path);
    await dialog.getByRole("checkbox", { name: "With 1 overlay" }).uncheck();
    await expect(dialog.getByRole("textbox", { name: "Link" })).toHaveValue(/#data=1\./);
    const other = await newPage({ reducedMotion: "reduce" });
    const stored = viewer.address + (await readFile("tests/stored/format-2.txt", "utf8")).trim();
    for (const address of [link, pathToFileURL(path).href, stored]) {
      await other.goto("about:blank");
      await other.goto(address);
      await expectDeparture(other);
      await expect(overlaysOn(other).getByRole("checkbox")).toHaveCount(1);
    }
  });

  await test.step("an address from another browser names the file that is lacking", async () => {
    const { page: other } = await newViewer();
    await other.goto(`${viewer.address}?map=/maps/hill.xodr#overlays=file:drive.csv~1 /maps/none.pcd`);
    await expect(overlaysOn(other).getByRole("group", { name: "drive.csv" })).toContainText("this browser has no copy");
    await expect(overlaysOn(other).getByRole("group", { name: "none.pcd" })).toContainText("404");
  });

  await test.step("the element takes addresses and files, and its link names the former", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    for (const [name, body] of Object.entries({ "street.xodr": STREET, "drive.csv": table() }))
      await page.context().route(viewer.address + name, (route) => route.fulfill({ body }));
    await embed(
      viewer,
      `<road-lens src="street.xodr" overlays="drive.csv#track=7" time="6" style="height: 500px"></road-lens>`,
    );
    await expectDeparture(page);
    await expect(overlaysOn(page)).toBeHidden();
    expect(await linkOf(page)).toMatch(/\?map=.*street.xodr#.*overlays=http.*drive.csv%23track%3D7&time=6$/);
    const add = (text: string) =>
      page
        .locator("road-lens")
        .evaluate((element: RoadLens, text) => element.addOverlays(new File([text], "a.pcd")), text);
    await expect(add("nothing")).rejects.toThrow("a.pcd is no recording, point cloud, orthophoto or GeoJSON");
    await add(CLOUD);
    const link = await linkOf(page);
    expect(link).toMatch(/\?map=.*street.xodr#data=2\./);
    await set(page, "overlays", null);
    await expect(page.getByRole("region", { name: "Timeline" })).toBeHidden();
    await page.goto(link);
    await expectDeparture(page);
    await expect(overlaysOn(page)).toContainText("2 points");
  });

  await test.step("overlays of one name stay apart, and one that comes again replaces itself", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    await page.context().route("**/street.xodr", (route) => route.fulfill({ body: STREET }));
    await page.context().route(/run\d\/tracks\.csv$/, (route) => route.fulfill({ body: table() }));
    await embed(viewer, '<road-lens src="street.xodr" controls="full" style="height: 500px"></road-lens>');
    await page.locator("road-lens").evaluate(async (element: RoadLens) => {
      await element.addOverlays(["run1/tracks.csv", "run2/tracks.csv"]);
      await element.addOverlays("run2/tracks.csv");
    });
    await expect(overlaysOn(page).getByRole("checkbox", { name: "tracks.csv" })).toHaveCount(2);
  });

  await test.step("an address without a time lets the recordings play", async () => {
    await page.keyboard.press("Escape");
    await expect(page).toHaveURL(/time=6$/);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.evaluate(() => (location.hash = location.hash.replace("&time=6", "")));
    await expect(page.getByRole("region", { name: "Timeline" }).getByRole("timer")).not.toHaveText("6.00 s");
    await viewer.leave();
  });

  await test.step("`serve` shows a folder's cloud and further files, and keeps them when the map changes", async () => {
    const path = info.outputPath("map");
    await mkdir(path);
    for (const [name, text] of Object.entries({
      "street.xodr": STREET,
      "pointcloud_map.pcd": CLOUD,
      "../drive.csv": table(),
    }))
      await writeFile(`${path}/${name}`, text);
    const server = spawn(COMMAND, ["serve", path, `${path}/../drive.csv`, "--port", "0"]);
    try {
      const page = await newPage({ reducedMotion: "reduce" });
      await new Viewer(page, /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "").visit();
      await expect(overlaysOn(page)).toContainText(/2 points.*2 tracks/s);
      const asked = requests(page);
      await writeFile(`${path}/street.xodr`, STREET.replace('road id="1"', 'road id="22"'));
      await expect(overlaysOn(page)).toContainText(/2 points.*leaves lane 22/s);
      expect(asked.filter((address) => address.includes("/overlays/"))).toEqual([]);
    } finally {
      server.kill();
    }
  });
});
