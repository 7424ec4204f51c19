import { expect } from "@playwright/test";
import { edited, editLane } from "./support/editing.ts";
import { STREET, table } from "./support/overlays.ts";
import { type Colour, middle, near } from "./support/picture.ts";
import { cell, test } from "./support/viewer.ts";

const recordedCar: Colour = (red, green, blue) => Math.min(red, green, blue) > 236;
/** These are the colours from 30 and from 10 km/h on. */
const [fast, slow] = [near([74, 193, 109]), near([47, 127, 214])];

test("a dropped recording shows where a car left its lane @both", async ({ page, viewer }) => {
  const [overlays, timeline, track] = [
    page.getByRole("region", { name: "Overlays" }),
    page.getByRole("region", { name: "Timeline" }),
    page.getByRole("region", { name: "Track", exact: true }),
  ];
  const choice = (name: string) => overlays.getByRole("combobox", { name, exact: true });

  await test.step("it opens with its map, in the place of the map's own car", async () => {
    await viewer.visitEmpty();
    await viewer.drop({ "log.txt": table(), "street.xodr": STREET });
    await expect(overlays).toContainText("2 tracks, 182 poses");
    await expect(timeline.getByRole("timer")).toHaveText("0.00 s");
    await expect(viewer.car).toBeHidden();
    await viewer.press("t", "f");
    const picture = await viewer.picture();
    expect(middle(picture.find(fast)).y).toBeGreaterThan(middle(picture.find(slow)).y);
    expect(picture.find(fast).length).toBeGreaterThan(1000);
  });

  await test.step("the departure leads to the moment, the place and the car", async () => {
    await expect(overlays.getByRole("list", { name: "Events" }).getByRole("button")).toHaveCount(1);
    await overlays.getByRole("button", { name: /6\.[12]0 s Track 7 leaves lane 1\/0\/-1/ }).click();
    await expect(timeline.getByRole("timer")).toHaveText(/6\.[12]0 s/);
    await expect(cell(track, "Lane")).toHaveText("1/0/-2");
    await expect(cell(track, "s")).toHaveText(/6[12]\.00 m/);
    await viewer.press(",", ",", ",");
    await expect(cell(track, "Lane")).toHaveText("1/0/-1");
    await timeline.getByRole("slider").fill("5");
    await expect(cell(track, "Offset")).toHaveText("0.50 m right of the centre");
    await expect(cell(track, "Speed")).toHaveText("36 km/h");
    await expect(track.getByRole("img")).toHaveCount(2);
  });

  await test.step("a car is selected by a click, and followed", async () => {
    await choice("Paths").selectOption("Only the selected");
    const at = await viewer.flyAbove("70 1.5");
    await viewer.press("Escape");
    const car = middle((await viewer.picture()).find(recordedCar));
    expect(Math.hypot(car.x - at(0, 0)[0], car.y - at(0, 0)[1])).toBeLessThan(await viewer.pixelsPerMetre());
    await page.mouse.click(car.x, car.y);
    await expect(track.getByRole("heading")).toHaveText("Track 8");
    await viewer.press("c", "Space");
    await expect(timeline.getByRole("button", { name: "Follow" })).toHaveAttribute("aria-pressed", "true");
    await timeline.getByRole("button", { name: "Loop" }).click();
    await timeline.getByRole("combobox").selectOption("8");
    await expect(timeline.getByRole("timer")).toHaveText("9.00 s");
    await expect(cell(track, "s")).toHaveText("50.00 m");
  });

  await test.step("it is matched again after an edit, and the map's car returns once it is removed", async () => {
    await viewer.press("c");
    const fields = await editLane(viewer, "1/0/-2");
    await edited(viewer, () => fields.getByLabel("Lane type").selectOption("driving"));
    await expect(overlays.getByRole("list", { name: "Events" })).toContainText("changes from 1/0/-1 to 1/0/-2");
    await overlays.getByRole("button", { name: "Remove log.txt" }).click();
    await expect(viewer.car).toBeVisible();
    await expect(timeline).toBeHidden();
    await edited(viewer, () => viewer.press("Control+z"));
    await viewer.press("e", "Escape");
    expect((await viewer.picture()).find(recordedCar)).toEqual([]);
  });

  await test.step("what a file leaves open is asked, and one that misses the map is brought onto it", async () => {
    await viewer.drop({
      "<b>odd.csv": `${table("time,id,a,b", 1000).replace(/^(\d+,\d),(.*),(.*)$/gm, "$1,$3,$2")}oops\n`,
    });
    await choice("x").selectOption("a");
    await choice("y").selectOption("b");
    await overlays.getByRole("button", { name: "Read it" }).click();
    await overlays.getByRole("button", { name: "Milliseconds" }).click();
    await expect(overlays).toContainText("they fit with x and y swapped");
    await overlays.getByRole("button", { name: "Read it that way" }).click();
    await expect(overlays.getByRole("list", { name: "Events" })).toContainText("leaves lane 1/0/-1");
    await expect(overlays.getByRole("group", { name: "<b>odd.csv" })).toContainText("Line 184: a is empty");
    await overlays.getByRole("checkbox").uncheck();
    await expect(timeline).toBeHidden();
    await viewer.drop({ "cut-in.xosc": "<OpenSCENARIO/>" });
    await expect(overlays.getByRole("alert")).toContainText('Record it with "esmini');
  });
});

test("the map's own drive has the same timeline", async ({ viewer }) => {
  await viewer.open("street.xodr", { text: STREET });
  const [time, slider] = [viewer.car.getByRole("timer"), viewer.car.getByRole("slider", { name: "Time" })];
  const speed = viewer.car.locator(".speed");
  // The car gains 2 m/s in each second.
  for (const [seconds, shown] of [
    ["2.5", "18 km/h"],
    ["1", "7 km/h"],
  ] as const) {
    await slider.fill(seconds);
    await expect(speed).toHaveText(shown);
  }
  await viewer.press(",", ",");
  await expect(time).toHaveText("0.90 s");
  await viewer.car.getByRole("button", { name: "Loop" }).click();
  await slider.fill("59.9");
  await expect(time).toHaveText("59.90 s");
  await viewer.car.getByRole("button", { name: "Play" }).click();
  await expect(time).toHaveText(/^[1-3]?\d\.\d\d s$/);
});
