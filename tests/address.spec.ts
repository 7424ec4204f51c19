import { expect } from "@playwright/test";
import { staticHost } from "./support/hosts.ts";
import { ROUNDED_CAMERA } from "./support/picture.ts";
import { boxOf, fixture, test, Viewer } from "./support/viewer.ts";

const LFS_POINTER = "version https://git-lfs.github.com/spec/v1\nsize 9";

test("the address follows the screen, and the screen follows the address", async ({
  page,
  context,
  viewer,
  newViewer,
}) => {
  await test.step("Back and Forward go through selections and maps, and not through every move or colouring", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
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

  await test.step("a hosted map is fetched without credentials", async () => {
    await context.addCookies([{ name: "login", value: "secret", url: new URL(viewer.address).origin }]);
    const request = page.waitForRequest(new URL("/maps/ring.xodr", viewer.address).href);
    await viewer.visit("?map=/maps/ring.xodr");
    expect(await (await request).allHeaders()).not.toHaveProperty("cookie");
  });

  await test.step("the address holds the view, and a reload brings it back", async () => {
    await viewer.press("+", "ArrowRight", "Shift+ArrowLeft", "b", "a");
    await page.evaluate("document.querySelector('road-lens').route('1/0/-1', '2/0/-1')");
    await viewer.select("2/0/-1");
    await viewer.carArrived();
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

  await test.step("an address keeps the place on a lane", async () => {
    await viewer.open("ring.xodr", { options: "selection=1/0/-1+at+12.5+offset+1.5" });
    await expect(viewer.value("s")).toHaveText("12.500 m");
    // The lane is 8 m wide.
    await expect(viewer.value("t")).toHaveText("-2.500 m");
    await viewer.press("+");
    await expect(page).toHaveURL(/view=-?\d.*&selection=1\/0\/-1\+at\+12.5\+offset\+1.5$/);
  });

  await test.step("a link shows its own layers, whatever the reader has chosen before", async () => {
    await viewer.press("b");
    await viewer.visit("?map=/maps/hill.xodr#view=top");
    await viewer.picture();
    await expect(page.getByRole("region", { name: "Legend" })).toBeHidden();
    // That is stored, and the link's own choices are not.
    await viewer.openTab("Map");
    await viewer.visit("?map=/maps/ring.xodr");
    await expect(page.getByRole("region", { name: "Legend" })).toBeVisible();
  });

  await test.step("on a phone, a link's selection is brought out from under the inspector", async () => {
    await viewer.leave();
    await page.setViewportSize({ width: 390, height: 760 });
    // The lane's middle is at 29, 0, which this camera has 260 pixels below the middle of the screen.
    await viewer.visit("?map=/maps/ring.xodr#view=29,15,0,60,1.5708,0&selection=1/0/-1");
    await expect(viewer.inspector).toBeVisible();
    await viewer.picture();
    expect((await boxOf(page.locator(".dot.of-selection"))).y + 20).toBeLessThan((await boxOf(viewer.inspector)).y);
  });
});

test("maps are fetched from other hosts, or a message says why not", async ({ page, site, newViewer }) => {
  await test.step("?map= opens an address, or says why not", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    await viewer.visit("?map=/maps/ring.xodr");
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
    await page.goto(`${viewer.address}?map=/maps/none.xodr`);
    await expect(page.getByRole("alert")).toContainText("404");
  });

  await test.step("the page of a file on GitHub opens that file, from Git LFS", async () => {
    await staticHost(page, "https://site.test");
    await page.route("https://raw.githubusercontent.com/**/lfs/*", (route) => route.fulfill({ body: LFS_POINTER }));
    const [link, content] = [
      "https://github.com/acme/maps/blob/main/lfs/ring.xodr",
      "https://media.githubusercontent.com/media/acme/maps/main/lfs/ring.xodr",
    ];
    await page.route(content, (route) => route.fulfill({ body: fixture("ring.xodr") }));
    await new Viewer(page, "https://site.test/lens/").visit(`?map=${encodeURIComponent(link)}`);
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
  });

  await test.step("an address that gives no map gets a message that says what to do, and stays in the bar", async () => {
    const [local, secure] = [`${site}/any/path/`, "https://site.test/lens/"];
    for (const [app, map, message] of [
      [
        local,
        `${site.replace("127.0.0.1", "localhost")}/maps/ring.xodr`,
        /\(CORS\)\. Have it send Access-Control-Allow-Origin/,
      ],
      [secure, "/maps/none.xodr", /404, not found\. Check the address/],
    ] as const) {
      await page.goto(`${app}?map=${map}`);
      await expect(page.getByRole("alert")).toContainText(message);
      await expect(page).toHaveURL(`${app}?map=${map}`);
    }
  });

  await test.step("watch says why it cannot work, for as long as that lasts", async () => {
    const headers: Record<string, string> = {};
    await page.route("https://site.test/ring.xodr", (route) => route.fulfill({ body: fixture("ring.xodr"), headers }));
    await new Viewer(page, "https://site.test/lens/").visit("?map=/ring.xodr&watch");
    const notice = page.getByText("not followed: its server shows neither an ETag nor a Last-Modified header");
    await expect(notice).toBeVisible();
    headers.etag = '"1"';
    await expect(notice).toBeHidden();
  });
});
