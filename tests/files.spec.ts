import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { type RequestListener } from "node:http";
import { expect } from "@playwright/test";
import { folder, serve } from "../scripts/lib/server.ts";
import { COMMAND, fixture, test, Viewer } from "./support/viewer.ts";

const narrowed = fixture("ring.xodr").replaceAll('a="8"', 'a="5"');

/** Breaks the file on disk and mends it, while a lane of it is selected. */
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

test("files on disk are opened, and followed as they change", async ({ page, viewer, newPage }, info) => {
  await test.step("roadlens serve shows a map, and follows it on disk", async () => {
    const page = await newPage();
    const path = info.outputPath("my ring #1.xodr");
    await writeFile(path, fixture("ring.xodr"));
    const server = spawn(COMMAND, ["serve", path]);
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

  await test.step("a dropped file is followed on disk", async () => {
    const path = info.outputPath("ring.xodr");
    await writeFile(path, fixture("ring.xodr"));
    await viewer.visitEmpty();
    await viewer.dragTo(viewer.canvas, { paths: [path] });
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
    await expectFollowing(viewer, path);
  });

  await test.step("a projector file that has been replaced does not come back", async () => {
    const [map, projector] = [info.outputPath("replaced.osm"), info.outputPath("map_projector_info.yaml")];
    await writeFile(map, fixture("fork.osm"));
    await writeFile(projector, "projector_type: Local\n");
    await viewer.dragTo(viewer.canvas, { paths: [map, projector] });
    await expect(page).toHaveURL(/recent=(replaced|map_projector)/);
    const keyOf = () => /recent=[^&]+/.exec(page.url())?.[0];
    const [first, corrected] = [keyOf(), info.outputPath("corrected", "map_projector_info.yaml")];
    await mkdir(info.outputPath("corrected"), { recursive: true });
    await writeFile(corrected, "projector_type: LocalCartesianUTM\nmap_origin: { latitude: 49, longitude: 8.4 }\n");
    await viewer.dragTo(viewer.canvas, { paths: [corrected] });
    await expect.poll(() => keyOf() ?? first).not.toBe(first);
    // The watch reads the map again by its handles.
    await writeFile(map, fixture("fork.osm").replace(/(?<=(id|ref)=["'])102(?=["'])/g, "9102"));
    await expect(() => viewer.select("9102")).toPass({ timeout: 15_000 });
  });

  await test.step("a dropped folder opens the map in its subfolder, and no backup", async () => {
    const folder = info.outputPath("town");
    for (const [inner, map] of [
      ["maps", "fork.osm"],
      ["backup", "symbols.osm"],
      [".ipynb_checkpoints", "symbols.osm"],
    ] as const) {
      await mkdir(`${folder}/${inner}`, { recursive: true });
      await writeFile(`${folder}/${inner}/${map}`, fixture(map));
    }
    await writeFile(`${folder}/pointcloud_map.pcd`, "VERSION 0.7");

    const device = await page.context().newCDPSession(page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await device.send("Input.dispatchDragEvent", {
        type,
        x: 500,
        y: 300,
        data: { items: [], files: [folder], dragOperationsMask: 1 },
      });
    }
    await expect(page).toHaveTitle("fork.osm · Roadlens");
  });
});

test("several maps stay open, and recent ones come back", async ({ page, viewer, newViewer }, info) => {
  await test.step("recent maps are listed, reopened and forgotten, and a dropped one outlasts a reload", async () => {
    const [button, list] = [
      page.getByRole("button", { name: "Recent maps" }),
      page.getByRole("navigation", { name: "Recent maps" }),
    ];
    await viewer.visit("?map=/maps/ring.xodr");
    await viewer.dropFromAbove("<i>fork.osm", fixture("fork.osm"));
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

  await test.step("a reload brings back every open map; a link's map is recent, and one that is reopened moves up", async () => {
    const list = page.getByRole("navigation", { name: "Recent maps" });
    await viewer.visit((await readFile("tests/stored/format-1.txt", "utf8")).trim());
    await viewer.dropFromAbove("ring.xodr");
    await viewer.select("2/0/-1");
    await viewer.dropFromAbove("hill.xodr");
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

  await test.step("maps stay open as they were left, and can be closed", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    await viewer.visit("?map=/maps/hill.xodr");
    await viewer.carArrived();
    await viewer.flyAbove("road 508 lane -1 s 20");
    const before = await viewer.picture();
    await viewer.dropFromAbove("ring.xodr");
    await expect(viewer.inspector).toBeHidden();
    await viewer.select("2/0/-1");

    await page.evaluate(
      "document.querySelector('road-lens').addEventListener('progress', () => { throw 'read again' })",
    );
    const maps = page.getByRole("list", { name: "Open maps" });
    await page.getByRole("button", { name: "Switch from ring.xodr" }).click();
    await maps.getByRole("button", { name: "hill.xodr", exact: true }).click();
    await expect(page).toHaveTitle("hill.xodr · Roadlens");
    await expect(viewer.value("s")).toHaveText("20.000 m");
    expect((await viewer.picture()).differences(before)).toBe(0);
    await viewer.press("]");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");

    await page.getByRole("button", { name: "Switch from ring.xodr" }).click();
    await maps.getByRole("button", { name: "Close ring.xodr" }).click();
    await expect(page).toHaveTitle("hill.xodr · Roadlens");
    await expect(page.getByRole("button", { name: "Switch from" })).toHaveCount(0);
  });

  await test.step("each map shows its own source", async () => {
    await viewer.leave();
    await viewer.visit("?map=/maps/hill.xodr");
    await viewer.press("s");
    await viewer.dropFromAbove("fork.osm");
    for (const [key, root] of [
      ["s", "<osm>"],
      ["]", "<OpenDRIVE>"],
      ["]", "<osm>"],
    ] as const) {
      await viewer.press(key);
      await expect(viewer.source.getByRole("textbox")).toContainText([root]);
      await expect(viewer.source.getByRole("textbox")).toHaveCount(1);
    }
  });

  await test.step("a seventh map closes the least recently shown one, and `load` keeps none", async () => {
    await viewer.leave();
    await viewer.visit("?map=/maps/ring.xodr");
    for (const name of "abcdef") {
      await viewer.drop({ [`${name}.xodr`]: fixture("ring.xodr") });
      await expect(page).toHaveTitle(`${name}.xodr · Roadlens`);
    }
    await expect(page.getByText("Closed ring.xodr. Up to 6 maps stay open")).toBeVisible();
    await page
      .locator("road-lens")
      .evaluate((element: HTMLElementTagNameMap["road-lens"]) => element.load("/maps/hill.xodr"));
    await page.getByRole("button", { name: "Switch from" }).click();
    await expect(page.getByRole("list", { name: "Open maps" }).getByRole("listitem")).toHaveText(
      ["a", "b", "c", "d", "e", "hill"].map((name) => `${name}.xodr`),
    );
    // Each map has an engine, and one is in reserve.
    await expect.poll(() => page.workers().filter((each) => each.url().includes("/engine-")).length).toBe(7);
  });

  await test.step("a map is listed as recent where the store has no room for its copy", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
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
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the app works without its host", async ({ page, context, newViewer }, info) => {
    await test.step("the app comes from the network where its store cannot be read", async () => {
      const viewer = await newViewer({ serviceWorkers: "allow" });
      const { page } = viewer;
      const context = page.context();
      await viewer.visitEmpty();
      await page.waitForFunction("navigator.serviceWorker.controller");
      const [worker] = context.serviceWorkers();
      await worker?.evaluate(`{ self.refusals = 0; caches.match = () => Promise.reject(new Error(++self.refusals)); }`);
      await viewer.visit("?map=/maps/ring.xodr");
      await expect(page).toHaveTitle("ring.xodr · Roadlens");
      expect(await worker?.evaluate("self.refusals")).toBeGreaterThan(0);
    });

    await test.step("the app works offline after a first visit, and picks up a new release", async () => {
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
      await viewer.dropFromAbove("ring.xodr");
      await viewer.select("1/0/-1");
      await viewer.press("s");
      await expect(viewer.source.locator("mark").first()).toBeVisible();
      const coded = fixture("ring.xodr").replace('name="Ring"/>', "><geoReference>EPSG:3857</geoReference></header>");
      await viewer.dropFromAbove("coded.xodr", coded);
      const place = await page.evaluate(`document.querySelector("road-lens").locate(0, 0)`);
      expect(place).toMatchObject({ lat: expect.closeTo(0, 7), lon: expect.closeTo(0, 7) });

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

    await test.step("the stored app and a hosted map's copy stand in for a host that fails or hangs, or for the network", async () => {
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
  });
});
