import { expect } from "@playwright/test";
import { BARE_CANVAS } from "./support/picture.ts";
import { test } from "./support/viewer.ts";

// These pictures are our own output: they show that the look has not changed, not that it is right.
const views = [
  { name: "street", theme: "light", place: "44 -2", turn: 8, tilt: 9 },
  { name: "street-dark", theme: "dark", place: "44 -2", turn: 8, tilt: 9 },
  { name: "bridge", theme: "light", place: "94 2", turn: 7, tilt: 10 },
] as const;

for (const { name, theme, place, turn, tilt } of views) {
  test(`the ${name} picture keeps its look @both`, async ({ page, viewer }) => {
    await page.emulateMedia({ colorScheme: theme });
    await viewer.visit("?map=/maps/street.xodr");
    await viewer.flyAbove(place);
    await viewer.press("Escape");
    await viewer.orbit(turn, tilt);
    await viewer.picture();
    const picture = await page.screenshot({ style: BARE_CANVAS, clip: { x: 250, y: 130, width: 500, height: 320 } });
    expect(picture).toMatchSnapshot(`${name}.png`, { threshold: 0.08, maxDiffPixelRatio: 0.003 });
  });
}
