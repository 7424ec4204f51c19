import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, readFile, writeFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { expect } from "@playwright/test";
import { folder, serve } from "../scripts/lib/server.ts";
import { staticHost } from "./support/hosts.ts";
import { fixture, test, Viewer } from "./support/viewer.ts";

const narrowed = fixture("ring.xodr").replaceAll('a="8"', 'a="5"');

/** Breaks the file on disk and mends it, while a lane of it is pinned. */
async function expectFollowing(viewer: Viewer, path: string) {
  const { page } = viewer;
  await viewer.select("1/0/-1");
  await viewer.press("+", "ArrowLeft");
  await expect(page).toHaveURL(/view=-?\d.*selection=1/);
  await viewer.picture();
  const scale = await viewer.pixelsPerMetre();
  await writeFile(path, "<OpenDRIVE>\n<road>\n</lanes>");
  await expect(page.getByRole("alert")).toContainText("cannot be shown: line 3");
  expect(await viewer.number("Width")).toBe(8);
  await writeFile(path, narrowed);
  await expect.poll(() => viewer.number("Width")).toBe(5);
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await viewer.pixelsPerMetre()).toBe(scale);
}

test("roadlens serve shows a map, and follows it on disk", async ({ page }, info) => {
  const path = info.outputPath("my ring #1.xodr");
  await writeFile(path, fixture("ring.xodr"));
  const server = spawn("target/release/roadlens", ["serve", path]);
  try {
    const printed = String(await once(server.stdout, "data"));
    const viewer = new Viewer(page, /http:\S+/.exec(printed)?.[0] ?? "");
    await page.emulateMedia({ reducedMotion: "reduce" });
    await viewer.visit();
    await expect(page).toHaveTitle("my ring #1.xodr · Roadlens");
    await expectFollowing(viewer, path);
  } finally {
    server.kill();
  }
});

test("a dropped file is followed on disk", async ({ page, viewer }, info) => {
  const path = info.outputPath("ring.xodr");
  await writeFile(path, fixture("ring.xodr"));
  await viewer.visitEmpty();
  await viewer.dragTo(viewer.canvas, { paths: [path] });
  await expect(page).toHaveTitle("ring.xodr · Roadlens");
  await expectFollowing(viewer, path);
});

test("recent maps are listed, reopened and forgotten, and a dropped one outlasts a reload", async ({
  page,
  viewer,
}) => {
  const [button, list] = [
    page.getByRole("button", { name: "Recent maps" }),
    page.getByRole("navigation", { name: "Recent maps" }),
  ];
  await viewer.visit("?map=/maps/ring.xodr");
  await viewer.openFromAbove("<i>fork.osm", fixture("fork.osm"));
  await viewer.select("103");
  await expect(page).toHaveURL(/recent=.*selection=103/);
  await page.reload();
  await expect(viewer.inspector.getByRole("heading")).toHaveText("103");
  await expect(page.getByText("This is the copy kept at")).toBeVisible();
  const address = page.url();

  await button.click();
  await expect(list.locator("b")).toHaveText(["<i>fork.osm", "ring.xodr"]);
  await list.getByText("ring.xodr", { exact: true }).click();
  await expect(page).toHaveTitle("ring.xodr · Roadlens");
  await expect(page).toHaveURL(/\?map=\/maps\/ring.xodr$/);
  await button.click();
  await list.getByRole("button", { name: "Forget these" }).click();
  await expect(button).toBeHidden();
  await page.goto(address);
  await expect(page.getByRole("alert")).toContainText("this browser has no copy of it. Drop it here");
});

test("a reload brings back every open map; a link's map is recent, and one that is reopened moves up", async ({
  page,
  viewer,
}) => {
  const list = page.getByRole("navigation", { name: "Recent maps" });
  await viewer.visit((await readFile("tests/links/format-1.txt", "utf8")).trim());
  await viewer.openFromAbove("ring.xodr");
  await viewer.select("2/0/-1");
  await viewer.openFromAbove("hill.xodr");
  await expect(page).toHaveURL(/recent=hill/);
  await page.reload();
  await page.getByRole("button", { name: "Switch from" }).click();
  await expect(page.getByRole("list", { name: "Open maps" }).getByRole("listitem")).toHaveCount(3);
  await page.getByRole("button", { name: "Recent maps" }).click();
  await expect(list.locator("b")).toHaveText(["hill.xodr", "ring.xodr", "fork.osm"]);
  await list.getByText("ring.xodr").click();
  await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
  await page.getByRole("button", { name: "Recent maps" }).click();
  await expect(list.locator("b")).toHaveText(["ring.xodr", "hill.xodr", "fork.osm"]);
});

test("watch says why it cannot work, for as long as that lasts", async ({ page }) => {
  await staticHost(page, "https://site.test");
  const headers: Record<string, string> = {};
  await page.route("https://site.test/ring.xodr", (route) => route.fulfill({ body: fixture("ring.xodr"), headers }));
  await new Viewer(page, "https://site.test/lens/").visit("?map=/ring.xodr&watch");
  const notice = page.getByText("not followed: its server shows neither an ETag nor a Last-Modified header");
  await expect(notice).toBeVisible();
  headers.etag = '"1"';
  await expect(notice).toBeHidden();
});

test("a map is listed as recent where the store has no room for its copy", async ({ page, viewer }, info) => {
  const path = info.outputPath("ring.xodr");
  await writeFile(path, `${fixture("ring.xodr")}<!--${" ".repeat(4e6)}-->`);
  await viewer.visitEmpty();
  const browser = await page.context().newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(viewer.address).origin, quotaSize: 1e6 });
  await viewer.dragTo(viewer.canvas, { paths: [path] });
  await expect(page).toHaveTitle("ring.xodr · Roadlens");
  await page.getByRole("button", { name: "Recent maps" }).click();
  await expect(page.getByRole("navigation", { name: "Recent maps" }).locator("b").first()).toHaveText("ring.xodr");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the app comes from the network where its store cannot be read", async ({ page, context, viewer }) => {
    await viewer.visitEmpty();
    await page.waitForFunction("navigator.serviceWorker.controller");
    const [worker] = context.serviceWorkers();
    await worker.evaluate(`{ self.refusals = 0; caches.match = () => Promise.reject(new Error(++self.refusals)); }`);
    await viewer.visit("?map=/maps/ring.xodr");
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
    expect(await worker.evaluate("self.refusals")).toBeGreaterThan(0);
  });

  test("the stored app and a hosted map's copy stand in for a host that fails or hangs, or for the network", async ({
    page,
    context,
  }) => {
    let fault: RequestListener | undefined;
    const unless =
      (handler: RequestListener): RequestListener =>
      (request, response) => {
        (fault ?? handler)(request, response);
      };
    const { address, server } = await serve({
      "/lens/": unless(folder("dist")),
      "/maps/": unless(folder("tests/maps")),
    });
    const viewer = new Viewer(page, `${address}/lens/`);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await viewer.visit("?map=/maps/ring.xodr");
    await page.waitForFunction("navigator.serviceWorker.controller");
    fault = (_, response) => response.writeHead(502).end();
    await page.reload();
    await expect(page.getByText("the server answered 502. This is the copy kept at")).toBeVisible();
    await expect(page).toHaveTitle(/^ring/);
    fault = () => undefined;
    await page.reload();
    await expect(page.getByText("the server does not answer. This is the copy kept at")).toBeVisible();
    server.close();
    server.closeAllConnections();
    await context.setOffline(true);
    await page.goto(`${address}/lens/?map=https://maps.test/ring.xodr`);
    await expect(page.getByRole("alert")).toContainText("this browser is offline");
  });

  test("the app works offline after a first visit, and picks up a new release", async ({ page }, info) => {
    const site = info.outputPath("site");
    await cp("dist", site, { recursive: true });
    await page.emulateMedia({ reducedMotion: "reduce" });
    const routes = { "/lens/": folder(site), "/maps/": folder("tests/maps") };
    let { address, server } = await serve(routes);
    const stop = () => {
      server.close();
      server.closeAllConnections();
    };
    const viewer = new Viewer(page, `${address}/lens/`);
    await viewer.visitEmpty();
    await page.waitForFunction("navigator.serviceWorker.controller");
    stop();

    await viewer.visit();
    await viewer.openFromAbove("ring.xodr");
    await viewer.select("1/0/-1");
    await viewer.press("s");
    await expect(viewer.source.locator("mark").first()).toBeVisible();

    const edit = async (file: string, from: RegExp, to: string) =>
      writeFile(`${site}/${file}`, (await readFile(`${site}/${file}`, "utf8")).replace(from, to));
    await edit("index.html", /<h1>Roadlens/, "<h1>Next");
    await edit("service-worker.js", /build:"/, 'build:"next');
    ({ address, server } = await serve(routes, Number(new URL(address).port)));
    await viewer.visitEmpty();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Next");
    await page.evaluate(`navigator.serviceWorker.ready.then(async (registration) => {
      await registration.update();
      while (registration.installing || registration.waiting || registration.active.state !== "activated")
        await new Promise((resolve) => setTimeout(resolve, 50));
    })`);
    stop();
    await page.goto(`${address}/lens/`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Next");
  });
});
