import { expect } from "@playwright/test";
import { asphalt, carPaint, middle } from "./support/picture.ts";
import { cell, middleOf, test } from "./support/viewer.ts";

test("the map is moved, picked, measured and searched", async ({ page, context, viewer }) => {
  await test.step("a click selects a lane, and its links lead on", async () => {
    await viewer.openFromAbove("ring.xodr");
    const { x, y } = await viewer.eastOfCentre();
    await page.mouse.click(x, y);
    await expect(viewer.inspector.getByRole("button", { name: "Deselect" })).toBeVisible();
    await page.mouse.move(500, 300);
    await viewer.value("Successors").getByRole("button", { name: "2/0/-1" }).click();
    await expect(viewer.value("Road")).toHaveText("2 · West");
    await viewer.press("Escape");
    await expect(viewer.inspector).toBeHidden();
  });

  await test.step("the wheel zooms to the cursor, a drag pans and a right drag orbits", async () => {
    await viewer.openFromAbove("ring.xodr");
    const { x, y } = await viewer.eastOfCentre();
    const area = (await viewer.picture()).find(asphalt).length;
    await page.mouse.move(x, y);
    const east = await viewer.number("x");
    await page.mouse.wheel(0, 315);
    await page.mouse.down();
    await page.mouse.move(x - 200, y + 50);
    await page.mouse.up();
    await viewer.picture();
    expect(await viewer.number("x")).toBeCloseTo(east, 2);
    await page.mouse.move(5, 300);
    expect((await viewer.picture()).find(asphalt).length / area).toBeCloseTo(1 / 4, 1);

    const topView = page.getByRole("button", { name: "Top view" });
    await expect(topView).toHaveAttribute("aria-pressed", "true");
    await page.mouse.down({ button: "right" });
    await page.mouse.move(5, 150);
    await page.mouse.up({ button: "right" });
    await expect(topView).toHaveAttribute("aria-pressed", "false");
  });

  await test.step("the camera follows the car, which can be sped up and paused", async () => {
    await viewer.openFromAbove("ring.xodr");
    await viewer.car.getByRole("combobox").selectOption("4");
    await viewer.press("c", "Space");
    await expect(viewer.car).toContainText("2/0/-1");
    await expect(viewer.car).toContainText("1/0/-1");
    await viewer.car.getByRole("button", { name: "Pause" }).click();
    const car = (await viewer.picture()).find(carPaint);
    expect(car.length).toBeGreaterThan(2000);
    expect(Math.abs(middle(car).x - 500)).toBeLessThan(20);
  });

  await test.step("two fingers pinch and a tap selects", async () => {
    await viewer.openFromAbove("ring.xodr");
    const before = await viewer.eastOfCentre();
    const device = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...xs: number[]) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
    await touch("touchStart", 280, 720);
    for (let gap = 200; gap >= 100; gap -= 20) await touch("touchMove", 500 - gap, 500 + gap);
    await touch("touchEnd");
    const after = await viewer.eastOfCentre();
    expect((after.x - 500) / (before.x - 500)).toBeCloseTo(100 / 220, 1);
    await touch("touchStart", after.x);
    await touch("touchEnd");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
  });

  await test.step("the ruler gives distance and height difference", async () => {
    await viewer.open("hill.xodr");
    const pixel = await viewer.flyAbove("50 -3");
    await viewer.choose("Inspect", "Measure");
    await page.mouse.click(...pixel(-6, 0));
    await page.mouse.click(...pixel(6, 5));
    const ruler = page.getByRole("region", { name: "Ruler" });
    await expect(ruler).toContainText("Click to measure again");
    const value = async (label: string) => parseFloat(await cell(ruler, label).innerText());
    expect(await value("Distance in plan")).toBeCloseTo(13, 0);
    expect(await value("Height difference")).toBeCloseTo(1.2, 1);
    await expect(page.locator(".marks")).toHaveText(await cell(ruler, "Distance in plan").innerText());

    await page.mouse.click(...pixel(0, 0));
    await page.mouse.click(...pixel(0, -10));
    await expect(cell(ruler, "Height difference")).toHaveText("only between lanes");
    await viewer.press("Escape");
    await expect(ruler).toBeHidden();
  });

  await test.step("doubtful text lists the candidates, and a miss says why", async () => {
    await viewer.open("hill.xodr");
    await viewer.search("7");
    const matches = page.getByRole("list", { name: "Matches" }).getByRole("button");
    await expect(matches).toHaveText([/road:7/, /junction:7\s+Summit/, /7\/0\/-1/]);
    await expect(matches.first()).toBeFocused();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("junction:7");
    await expect(matches).toHaveCount(0);

    await viewer.search("road 508 lane -2 s 5");
    await expect(page.getByRole("alert")).toHaveText("Road 508 has no lane -2 at s = 5. Its lanes there: -1, 1.");
    await viewer.search("50 40");
    await expect(page.getByText("No lane is there, at 48.0003597, 11.0006700.")).toBeVisible();
    await expect(viewer.inspector).toBeHidden();
  });

  await test.step("text that is dropped on the search box is not taken for a map", async () => {
    await viewer.searchBox.clear();

    await viewer.dragTo(viewer.searchBox, { text: "1/0/-1" });
    await expect(viewer.searchBox).toHaveValue("1/0/-1");
  });

  await test.step("a second line takes the place of the first, and the reading is shown", async () => {
    await viewer.open("hill.xodr");
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const paste = async (text: string) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await viewer.searchBox.click();
      await page.keyboard.press("Control+v");
      await expect(viewer.searchBox).toHaveValue(text);
    };
    await paste("road 508 lane -1 s 20");
    await expect(page.getByRole("list", { name: "Matches" })).toContainText("Read as road 508, lane -1, s 20");
    for (const s of ["30", "40"]) {
      await paste(`[12.5 s] 3 cars: ego_road_id=508 ego_lane_id=1 ego_s=${s}`);
      await page.keyboard.press("Enter");
      await expect(viewer.inspector).toContainText(`Read as road 508, lane 1, s ${s}`);
      await expect(viewer.value("s")).toHaveText(`${s}.000 m`);
    }
    await viewer.searchBox.click();
    await page.keyboard.type("summit");
    await expect(viewer.searchBox).toHaveValue("summit");
  });

  await test.step("a line from a log, an id, a name and a latitude and longitude are flown to", async () => {
    await viewer.open("hill.xodr");
    const heading = viewer.inspector.getByRole("heading");
    // The car stays parked, but the camera really flies.
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await viewer.press("/");
    await page.keyboard.type("[WARN] ego: Road_ID=508, lane_id=-1, s=42.5");
    await page.keyboard.press("Enter");
    await expect(heading).toHaveText("508/0/-1");
    await expect(viewer.value("s")).toHaveText("42.500 m");
    await expect(viewer.value("y")).toHaveText("-3.000 m");
    await viewer.picture();
    const { x, y } = await middleOf(page.locator(".dot.of-selection"));
    expect(Math.hypot(x - 500, y - 300)).toBeLessThan(2);
    await expect(page.locator(".scale")).toHaveText("5 m");

    const meanings = { "508": "road:508", summit: "junction:7", "hill road": "road:508", "signal 33": "signal:33" };
    for (const [text, id] of Object.entries(meanings)) {
      await viewer.search(text);
      await expect(heading).toHaveText(id);
    }
    // At 48° north, a degree of longitude is 74,625 m.
    await viewer.search("48.00002, 11.0005");
    await expect(heading).toHaveText("508/0/1");
    await expect(viewer.value("x")).toHaveText("37.313 m");
    await page.emulateMedia({ reducedMotion: "reduce" });
  });

  await test.step("a position is copied in each frame, where there is no clipboard API too", async () => {
    await page.evaluate("delete Navigator.prototype.clipboard");
    await viewer.open("hill.xodr");
    await viewer.search("road 508 lane 1 s 20");
    // Lane 1 runs west, which is -x in the first of Unity's conventions and -z in the second.
    const expected = {
      "x, y, z": "20.000, 2.000, 2.000",
      "Lat, lon": "48.00001799, 11.00026801",
      "Unity (x, z, y)": "20.000, 2.000, 2.000, yaw 270.00",
      "Unity, ROS (-y, z, x)": "-2.000, 2.000, 20.000, yaw 180.00",
    };
    for (const [name, text] of Object.entries(expected)) {
      await viewer.inspector.getByRole("button", { name, exact: true }).click();
      await viewer.searchBox.clear();
      await viewer.searchBox.press("ControlOrMeta+v");
      await expect(viewer.searchBox).toHaveValue(text);
    }
  });
});
