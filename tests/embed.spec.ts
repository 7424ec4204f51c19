import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  drawn,
  embed,
  embedInstead,
  FILLER,
  holdBack,
  ringElement,
  type RoadLens,
  set,
  staticHost,
  visitPage,
} from "./support/hosts.ts";
import { asphalt, carPaint, Picture, yellow } from "./support/picture.ts";
import { boxOf, middleOf, test, Viewer } from "./support/viewer.ts";

test("a page controls the element by attributes, scripts and a frame's address", async ({ page, viewer }) => {
  await test.step("attributes set the view, and are live", async () => {
    await embed(viewer, ringElement('view="29,0,0,50,1.5708,0" selection="2/0/-1" car="none" theme="Dark"'));
    await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
    await expect(viewer.inspector).toHaveCSS("background-color", "rgb(30, 36, 44)");
    await set(page, "controls", "none");
    await expect(page.locator(".panel:visible")).toHaveCount(0);
    await set(page, "theme", "light");
    await set(page, "selection", null);
    await expect(page.locator(".inspector")).toHaveCount(0);
    // The lane runs from x = 25 to x = 33, under a line 0.6 m wide, and the lens takes in 0.7 rad.
    const scale = 420 / (2 * 50 * Math.tan(0.35));
    const row = (await viewer.picture()).find(asphalt).filter(({ y }) => y === 210);
    const edges = [row[0], row.at(-1)].map((point) => 29 + ((point?.x ?? NaN) - 984 / 2) / scale);
    expect(edges).toEqual([expect.closeTo(25.3, 0.5), expect.closeTo(33, 0.5)]);

    await set(page, "view", "top");
    expect((await viewer.picture()).find(yellow).length).toBeGreaterThan(500);
    expect((await viewer.picture()).find(carPaint)).toEqual([]);
    await set(page, "layers", "Lanes, grid");
    await set(page, "car", "paused");
    await expect.poll(async () => (await viewer.picture()).find(carPaint).length).toBeGreaterThan(20);
    expect((await viewer.picture()).find(yellow)).toEqual([]);

    await set(page, "controls", "full");
    await set(page, "route", "1/0/-1 to 2/0/-1");
    await expect(page.getByRole("region", { name: "Route" })).toContainText(`${(2 * Math.PI * 29).toFixed(1)} m`);
    await page.locator("road-lens").evaluate((element: RoadLens) => (element.colouring = "speed-limit"));
    await expect(page.getByRole("region", { name: "Legend" })).toContainText("Speed limit");
    await expect(page.getByRole("tab", { name: "No findings" })).toBeVisible();
  });

  await test.step("a value that is not understood is named, and the map is shown all the same", async () => {
    await embedInstead(viewer, ringElement('colouring="<i>plaid"'));
    await expect(
      page.getByText('colouring="<i>plaid" is not understood; expected one of none, lane-type'),
    ).toBeVisible();
    for (const [name, value, message] of [
      ["view", "1,2,NaN,4,5,6", "expected whole, top, or x,y,z,distance,heading,tilt"],
      ["selection", "9/9/9", 'The map has no "9/9/9".'],
      ["route", "1/0/-1", "expected FROM to TO"],
    ] as const) {
      await drawn(page);
      await set(page, name, value);
      await expect(page.getByText(message)).toBeVisible();
    }
    expect((await viewer.picture()).find(asphalt).length).toBeGreaterThan(5000);
  });

  await test.step("the same value again resets or retries, and a message goes with its cause", async () => {
    await page.route("**/ring.xodr", (route) => route.fulfill({ status: 503 }), { times: 1 });
    await embedInstead(viewer, ringElement('view="top"'));
    await expect(page.getByRole("alert")).toContainText("503");
    await set(page, "src", "/maps/ring.xodr");
    await drawn(page);
    const scale = await viewer.pixelsPerMetre();
    await viewer.press("+");
    await expect.poll(() => viewer.pixelsPerMetre()).toBeGreaterThan(scale);
    await set(page, "view", "top");
    await expect.poll(() => viewer.pixelsPerMetre()).toBe(scale);

    const notice = page.locator(".notice");
    for (const [name, wrong, right] of [
      ["colouring", "plaid", "width"],
      ["selection", "9", "1/0/-1"],
    ] as const) {
      await set(page, name, wrong);
      await expect(notice).toContainText(wrong);
      await set(page, name, right);
      await expect(notice).toBeHidden();
    }
    await page.evaluate(
      'Object.assign(document.querySelector("road-lens"), { selection: "102", src: "/maps/fork.osm" })',
    );
    await expect(viewer.inspector.getByRole("heading")).toHaveText("102");
    await expect(notice).toBeHidden();
    await page.evaluate(
      `document.querySelector("road-lens").load(["/maps/ring.xodr", new File([], "map_projector_info.yaml")])`,
    );
    await expect(notice).toHaveText(/map_projector_info.yaml is not used: only a Lanelet2 map takes a projector file/);
  });

  await test.step("a map that a script loads is read as `layers` says", async () => {
    await embedInstead(viewer, ringElement('layers="lanes draped"'));
    await drawn(page);
    const link = await page.locator("road-lens").evaluate(async (element: RoadLens) => {
      await element.load("/maps/hill.xodr");
      return element.link();
    });
    expect(link).toMatch(/hill\.xodr.*layers=lanes,draped/);
  });

  await test.step("an argument of the wrong type is refused, however often, and a number is an id", async () => {
    await embedInstead(viewer, '<road-lens src="/maps/fork.osm"></road-lens>');
    const refusals = await page.evaluate(`Promise.all([undefined, {}, [], 1.5, true].flatMap((bad) => {
    const element = document.querySelector("road-lens");
    const calls = [element.select(bad), element.route("101", bad), element.setLight(bad, "red"), element.setLight("200", bad)];
    return [...calls, element.load(bad), element.locate(0, String(bad))].map((call) => call.catch(({ name }) => name));
  }))`);
    expect(refusals).toEqual(Array(30).fill("TypeError"));
    await page.evaluate('document.querySelector("road-lens").select(102)');
    await expect(viewer.inspector.getByRole("heading")).toHaveText("102");
  });

  await test.step("the manual's script runs", async () => {
    const [, script = ""] = /```js\n([^]*?)```/.exec(readFileSync("docs/element.md", "utf8")) ?? [];
    await embedInstead(viewer, "<road-lens></road-lens>");
    const outcome = await page.evaluate(`(async () => { ${script}; return [info.format, lanes[0].id]; })()`);
    expect(outcome).toEqual(["opendrive", "12/0/-1"]);
    await expect(page.getByRole("region", { name: "Route" })).toContainText("11/2/-1");
  });

  await test.step("the element reports what it does, and a newer load cancels an older", async () => {
    await embedInstead(viewer, "");
    const seen = await page.evaluate(async () => {
      const element = document.body.appendChild(document.createElement("road-lens"));
      const events: [string, unknown][] = [];
      for (const name of ["progress", "load", "error", "select"]) {
        element.addEventListener(name, (event) => events.push([name, (event as CustomEvent).detail]));
      }
      const older = element.load("sample-town.xodr").catch((error: unknown) => (error as Error).name);
      const info = await element.load("/maps/ring.xodr");
      await element.select("2/0/-1");
      return { older: await older, info, events, missing: await element.select("3/0/-1").catch(String) };
    });
    expect(seen.older).toBe("AbortError");
    expect(seen.info).toMatchObject({ format: "opendrive", name: "Ring", counts: { roads: 2, junctions: 0 } });
    expect(seen.events.slice(-3)).toEqual([
      ["progress", { fraction: 1 }],
      ["load", seen.info],
      ["select", { id: "2/0/-1" }],
    ]);
    expect(seen.missing).toContain('no "3/0/-1"');
  });

  await test.step("a frame takes the same options in its address, and undoes one that is taken out", async () => {
    const address = "embed.html?map=/maps/ring.xodr&colouring=width#selection=2/0/-1";
    await embedInstead(viewer, `<iframe src="${address}" width="900" height="500"></iframe>`);
    const frame = page.frameLocator("iframe");
    await expect(frame.getByRole("region", { name: "Inspector" }).getByRole("heading")).toHaveText("2/0/-1");
    await expect(frame.getByRole("region", { name: "Legend" })).toContainText("Width");
    await expect(frame.getByRole("tab")).toHaveCount(0);
    await page.frames()[1]?.evaluate("location.hash = 'view=top'");
    await expect(frame.getByRole("region", { name: "Inspector" })).toBeHidden();
    await expect(frame.getByRole("region", { name: "Legend" })).toContainText("Width");
    await page.goto(`${viewer.address}embed.html`);
    await expect(page.getByRole("alert")).toContainText("names no map");
  });
});

test("the element leaves its page alone", async ({ page, viewer }) => {
  await test.step("an embedded element is folded, keeps one map, and leaves its host's storage alone", async () => {
    const body = '<script type="module" src="roadlens.js"></script><road-lens src="/maps/ring.xodr"></road-lens>';
    await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
    await page.addInitScript(`for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { window.touched = name; } })`);
    await viewer.visit("host.html");
    await expect(page.getByRole("tab")).toHaveCount(0);
    await page.getByRole("button", { name: "Panels and menus" }).click();
    const summary = await viewer.openTab("Map");
    await page.evaluate("document.querySelector('road-lens').src = '/maps/hill.xodr'");
    await expect(summary.getByRole("heading")).toHaveText("Hill");
    await viewer.press("[");
    await expect(summary.getByRole("heading")).toHaveText("Hill");
    expect(await page.evaluate("window.touched")).toBeUndefined();
  });

  await test.step("it touches none of its host's styles, keys or address", async () => {
    await embedInstead(viewer, `<input>${ringElement('selection="1/0/-1"')}`);
    await expect(viewer.inspector).toBeVisible();
    await page.getByRole("textbox").pressSequentially("st?");
    await expect(page.getByRole("textbox")).toHaveValue("st?");
    await expect(viewer.source).toBeHidden();
    await page.evaluate("window.keys = []; addEventListener('keydown', ({ key }) => keys.push(key))");
    await viewer.press("s", "p", "+", "q");
    await expect(viewer.source.locator("mark").first()).toBeVisible();
    await expect(viewer.plots.getByRole("img")).toBeVisible();
    const traces = "[keys, document.styleSheets.length, document.adoptedStyleSheets.length, location.hash]";
    expect(await page.evaluate(traces)).toEqual([["q"], 0, 0, ""]);
  });

  await test.step("the wheel is the page's, unless Ctrl is held or the map has been clicked", async () => {
    await embedInstead(viewer, ringElement('view="top"') + FILLER);
    await drawn(page);
    const [before, { x, y }] = [await viewer.pixelsPerMetre(), await middleOf(viewer.canvas)];
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, 50);
    await expect(page.getByText("Hold Ctrl or click the map to zoom")).toBeVisible();
    await expect.poll(() => page.evaluate("scrollY")).toBe(50);
    expect(await viewer.pixelsPerMetre()).toBe(before);

    await page.keyboard.down("Control");
    await page.mouse.wheel(0, 100);
    await page.keyboard.up("Control");
    await expect.poll(() => viewer.pixelsPerMetre()).toBeLessThan(0.9 * before);
    await page.mouse.click(x, y - 50);
    await page.mouse.wheel(0, 100);
    await expect.poll(() => viewer.pixelsPerMetre()).toBeLessThan(0.7 * before);
    expect(await page.evaluate("scrollY")).toBe(50);
  });

  await test.step("a finger that scrolls the page leaves the map where it is", async () => {
    await embedInstead(viewer, ringElement('view="top" selection="1/0/-1" car="none"') + FILLER);
    await viewer.picture();
    const height = async () => (await boxOf(page.locator(".dot.of-selection"))).y - (await boxOf(viewer.canvas)).y;
    const [before, browser] = [await height(), await page.context().newCDPSession(page)];
    await browser.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    for (const [step, y] of [350, 342, 336, 310, 280, 250].entries())
      await browser.send("Input.dispatchTouchEvent", {
        type: step ? "touchMove" : "touchStart",
        touchPoints: [{ x: 200, y }],
      });
    await browser.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(20);
    await viewer.picture();
    expect(await height()).toBeCloseTo(before, 0);
  });

  await test.step("it rests off screen, and frees its workers on removal", async () => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.addInitScript(`window.asked = 0; const ask = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (asked++, ask(draw))`);
    const framesInAWhile = () =>
      page.evaluate<number>("asked = 0; new Promise((resolve) => setTimeout(() => resolve(asked), 700))");
    await embed(viewer, ringElement() + FILLER);
    await expect(viewer.car).toBeVisible();
    await expect.poll(framesInAWhile).toBeGreaterThan(0);
    await page.evaluate("scrollTo(0, 2000)");
    await expect.poll(framesInAWhile).toBe(0);
    await page.evaluate("scrollTo(0, 0)");
    await expect.poll(framesInAWhile).toBeGreaterThan(0);

    await page.evaluate("window.element = document.querySelector('road-lens'); element.remove()");
    await expect.poll(() => page.workers().length).toBe(0);
    expect(await framesInAWhile()).toBe(0);
    await page.evaluate("document.body.prepend(element)");
    await expect(viewer.car).toBeVisible();
  });

  await test.step("removed while it loads another src, it comes back with that one", async () => {
    await embedInstead(viewer, ringElement());
    await drawn(page);
    const [asked, release] = [page.waitForRequest(/fork/), await holdBack(page, /fork/)];
    await set(page, "src", "/maps/fork.osm");
    await asked;
    await page.evaluate("window.element = document.querySelector('road-lens'); element.remove()");
    await expect.poll(() => page.workers().length).toBe(0);
    release();
    await page.evaluate("document.body.prepend(element)");
    await viewer.select("102");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("102");
  });
});

test("the element works in numbers, and under strict policies @both", async ({ page, viewer, newPage }) => {
  await test.step("twenty on a page each show their own view", async () => {
    const small = (_: unknown, index: number) =>
      ringElement(`controls="none" car="none" view="${index % 2 ? "29" : "0"},0,0,8,0,0" style="height: 140px"`);
    await embed(
      viewer,
      `<body style="display: grid; grid: auto / repeat(5, 1fr)">${Array.from({ length: 20 }, small).join("")}`,
    );
    await expect(page.locator(".scale")).toHaveCount(20, { timeout: 90_000 });
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0, { timeout: 60_000 });
    const picture = Picture.read(await page.screenshot());
    for (const [index, canvas] of (await viewer.canvas.all()).entries()) {
      const { x, y } = await middleOf(canvas);
      expect(picture.has(asphalt, x, y), `element ${String(index)}`).toBe(index % 2 === 1);
    }
  });

  for (const [scheme, assets] of [
    ["https", "https://docs.test"],
    ["https", "https://cdn.test"],
    ["http", "http://cdn.test"],
  ] as const) {
    await test.step(`on ${scheme}, from ${assets}, it works under the policy that the docs state`, async () => {
      const page = await newPage();
      const policies = [...readFileSync("docs/element.md", "utf8").matchAll(/^Content-Security-Policy: (.*)$/gm)];
      const policy = policies[assets.includes("cdn") ? 1 : 0]?.[1]?.replaceAll("https://cdn.example", assets) ?? "";
      expect(policy).toContain("default-src 'none'");
      const faults: string[] = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      await staticHost(page, assets);
      const body = `<script type="module" src="${assets}/lens/roadlens.js"></script>
      <road-lens src="${assets}/maps/ring.xodr" selection="1/0/-1" controls="full"></road-lens>`;
      await visitPage(page, `${scheme}://docs.test/guide/page.html`, body, { "content-security-policy": policy });
      const viewer = new Viewer(page, "");
      await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
      await expect(page.getByRole("tab", { name: "No findings" })).toBeVisible();
      await expect
        .poll(async () => Picture.read(await viewer.canvas.screenshot()).find(asphalt).length)
        .toBeGreaterThan(2000);
      await viewer.press("p", "s", "b", "l", "1");
      await expect(viewer.source.locator("mark").first()).toBeVisible();
      await expect(viewer.source.locator(".cm-scroller")).toHaveCSS("display", "flex");
      await expect(viewer.plots).toBeVisible();
      expect(faults).toEqual([]);
    });
  }
});
