import { expect } from "@playwright/test";
import { staticHost } from "./support/hosts.ts";
import { ROUNDED_CAMERA } from "./support/picture.ts";
import { boxOf, fixture, test, Viewer } from "./support/viewer.ts";

const LFS_POINTER = "version https://git-lfs.github.com/spec/v1\nsize 9";

test("the address holds the view, and a reload brings it back", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  await viewer.press("+", "ArrowRight", "Shift+ArrowLeft", "b", "a");
  await page.evaluate("document.querySelector('road-lens').route('1/0/-1', '2/0/-1')");
  await viewer.select("2/0/-1");
  const before = await viewer.picture();
  await expect(page).toHaveURL(
    /\?map=\/maps\/ring.xodr#view=[-\d.,]+&selection=2\/0\/-1\+at\+[\d.]+&route=1\/0\/-1\+to\+2\/0\/-1&layers=.*links&colouring=lane-type$/,
  );
  await page.evaluate("localStorage.clear()");
  await page.reload();
  await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
  await expect(viewer.car).toBeVisible();
  expect((await viewer.picture()).differences(before)).toBeLessThan(ROUNDED_CAMERA);
});

test("an address keeps the place on a lane", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr#selection=1/0/-1+at+12.5+offset+1.5");
  await expect(viewer.value("s")).toHaveText("12.500 m");
  // The lane is 8 m wide.
  await expect(viewer.value("t")).toHaveText("-2.500 m");
  await viewer.press("+");
  await expect(page).toHaveURL(/view=-?\d.*&selection=1\/0\/-1\+at\+12.5\+offset\+1.5$/);
});

test("on a phone, a link's selection is brought out from under the inspector", async ({ page, viewer }) => {
  await page.setViewportSize({ width: 390, height: 760 });
  // The lane's middle is at 29, 0, which this camera has 260 pixels below the middle of the screen.
  await viewer.visit("?map=/maps/ring.xodr#view=29,15,0,60,1.5708,0&selection=1/0/-1");
  await expect(viewer.inspector).toBeVisible();
  await viewer.picture();
  expect((await boxOf(page.locator(".dot.of-selection"))).y + 20).toBeLessThan((await boxOf(viewer.inspector)).y);
});

test("a link shows its own layers, whatever the reader has chosen before", async ({ page, viewer }) => {
  await viewer.visit("?map=/maps/ring.xodr");
  await viewer.press("b");
  await viewer.visit("?map=/maps/hill.xodr#view=top");
  await viewer.picture();
  await expect(page.getByRole("region", { name: "Legend" })).toBeHidden();
  // That is stored, and the link's own choices are not.
  await viewer.openTab("Map");
  await viewer.visit("?map=/maps/ring.xodr");
  await expect(page.getByRole("region", { name: "Legend" })).toBeVisible();
});

test("Back and Forward go through selections and maps, and not through every move or colouring", async ({
  page,
  viewer,
}) => {
  await viewer.visit("?map=/maps/ring.xodr");
  await viewer.picture();
  for (const lane of ["1/0/-1", "2/0/-1"]) {
    await viewer.select(lane);
    await expect(page).toHaveURL(new RegExp(`selection=${lane}`));
  }
  const selected = page.url();
  await viewer.press("+", "b");
  await expect(page).not.toHaveURL(selected);
  await viewer.drop({ "fork.osm": fixture("fork.osm") });
  await expect(page).toHaveURL(/\/#recent=fork.osm/);

  await page.goBack();
  await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
  await page.goBack();
  await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
  await page.goBack();
  await expect(viewer.inspector).toBeHidden();
  await expect(page.getByRole("region", { name: "Legend" })).toContainText("Lane type");
  for (let step = 0; step < 3; step++) await page.goForward();
  await expect(page).toHaveTitle("fork.osm · Roadlens");
});

test("a hosted map is fetched without credentials", async ({ page, context, viewer }) => {
  await context.addCookies([{ name: "login", value: "secret", url: new URL(viewer.address).origin }]);
  const request = page.waitForRequest(new URL("/maps/ring.xodr", viewer.address).href);
  await viewer.visit("?map=/maps/ring.xodr");
  expect(await (await request).allHeaders()).not.toHaveProperty("cookie");
});

test("the page of a file on GitHub or GitLab opens that file, from Git LFS too", async ({ page }) => {
  await staticHost(page, "https://site.test");
  await page.route("https://raw.githubusercontent.com/**/lfs/*", (route) => route.fulfill({ body: LFS_POINTER }));
  for (const [link, content] of Object.entries({
    "https://github.com/acme/maps/blob/main/a%20b/ring.xodr?plain=1#L3":
      "https://raw.githubusercontent.com/acme/maps/main/a%20b/ring.xodr",
    "https://github.com/acme/maps/blob/main/lfs/ring.xodr":
      "https://media.githubusercontent.com/media/acme/maps/main/lfs/ring.xodr",
    "https://gitlab.test/acme/team/maps/-/blob/v2/towns/ring.xodr?ref_type=tags":
      "https://gitlab.test/api/v4/projects/acme%2Fteam%2Fmaps/repository/files/towns%2Fring.xodr/raw?ref=v2&lfs=true",
  })) {
    await page.route(
      ({ href }) => href === content,
      (route) => route.fulfill({ body: fixture("ring.xodr") }),
    );
    await new Viewer(page, "https://site.test/lens/").visit(`?map=${encodeURIComponent(link)}`);
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
  }
});

test("an address that gives no map gets a message that says what to do, and stays in the bar", async ({
  page,
  site,
}) => {
  await staticHost(page, "https://site.test");
  await page.route("https://site.test/page.xodr", (route) =>
    route.fulfill({ body: "\n<!DOCTYPE html><title>Sign in</title>" }),
  );
  await page.route("https://site.test/lfs.xodr", (route) => route.fulfill({ body: LFS_POINTER }));
  const [local, secure] = [`${site}/any/path/`, "https://site.test/lens/"];
  for (const [app, map, message] of [
    [
      local,
      `${site.replace("127.0.0.1", "localhost")}/maps/ring.xodr`,
      /\(CORS\)\. Have it send Access-Control-Allow-Origin/,
    ],
    [secure, "http://maps.test/ring.xodr", /may not fetch from plain http\. Use an https address/],
    [secure, "/maps/none.xodr", /404, not found\. Check the address/],
    [secure, "/page.xodr", /a web page\. Use the address of the raw file/],
    [secure, "/lfs.xodr", /a Git LFS pointer.*Run git lfs pull/],
    [secure, "http://", /that is not an address/],
  ] as const) {
    await page.goto(`${app}?map=${map}`);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page).toHaveURL(`${app}?map=${map}`);
  }
});
