import { expect } from "@playwright/test";
import { middleOf, test } from "./support/viewer.ts";

test.beforeEach(({ viewer }) => viewer.visit("?map=/maps/hill.xodr"));

test("a line from a log, an id, a name and a place on Earth are flown to", async ({ page, viewer }) => {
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
});

test("doubtful text lists the candidates, and a miss says why", async ({ page, viewer }) => {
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

test("a second line takes the place of the first, and the reading is shown", async ({ page, context, viewer }) => {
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
