import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { requests, type RoadLens, staticHost, visitPage } from "./support/hosts.ts";
import { asphalt, carPaint, Picture, yellow } from "./support/picture.ts";
import { boxOf, fixture, middleOf, test, Viewer } from "./support/viewer.ts";

const SCRIPT = '<script type="module" src="roadlens.js"></script>';
const FILLER = '<div style="height: 3000px"></div>';

const ring = (attributes = "") => `<road-lens src="/maps/ring.xodr" ${attributes}></road-lens>`;
const embed = ({ page, address }: Viewer, body: string) => visitPage(page, `${address}host.html`, SCRIPT + body);
const drawn = (page: Page) => expect(page.locator(".scale")).toBeAttached();

const gzippedBytes = (names: string[]) =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0);

/** Requests that match go unanswered until the function that is given back is called. */
async function holdBack(page: Page, addresses: RegExp) {
  const gate = new EventEmitter();
  const isReleased = once(gate, "open");
  await page.context().route(addresses, (route) => isReleased.then(() => route.fallback()));
  return () => gate.emit("open");
}

const set = (page: Page, name: string, value: string | null) =>
  page.locator("road-lens").evaluate(
    (element, { name, value }) => {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    },
    { name, value },
  );

test("until it is near the viewport it costs 15 kB at most, keeps its height and shows its poster", async ({
  page,
  viewer,
}) => {
  const asked = requests(page);
  await embed(viewer, `${FILLER}${ring('poster="icon.svg"')}`);
  await page.waitForLoadState("networkidle");
  const scripts = asked.filter((address) => !/\.(html|svg)$/.test(address)).map((address) => basename(address));
  expect(scripts.filter((name) => !name.endsWith(".js"))).toEqual([]);
  expect(gzippedBytes(scripts)).toBeLessThan(15_000);

  const element = page.locator("road-lens");
  expect((await boxOf(element)).height).toBe(420);
  const release = await holdBack(page, /ring\.xodr$/);
  await element.scrollIntoViewIfNeeded();
  await expect(page.getByText("Opening the map")).toBeVisible();
  await expect(element.locator("img")).toHaveJSProperty("complete", true);
  release();
  await drawn(page);
  await expect(element.locator("img")).toHaveCount(0);
  expect((await boxOf(element)).height).toBe(420);
});

for (const [map, lane] of [
  ["sample-town.xodr", "11/2/-1"],
  ["/maps/fork.osm", "102"],
] as const) {
  test(`the first picture of ${map} costs 600 kB at most, and questions wait for the engine`, async ({
    page,
    viewer,
  }) => {
    const engine = /\/core-(engine|worker)-\w+\.\w+$/;
    const [asked, release] = [requests(page), await holdBack(page, engine)];
    await embed(viewer, `<road-lens src="${map}"></road-lens>`);
    await drawn(page);
    const picture = async () => Picture.read(await viewer.canvas.screenshot());
    await expect.poll(async () => (await picture()).find(asphalt).length).toBeGreaterThan(1000);
    const parts = asked.filter((address) => !engine.test(address) && !/\.(html|xodr|osm)$/.test(address));
    expect(parts.filter((address) => address.endsWith(".wasm"))).toHaveLength(2);
    expect(gzippedBytes(parts.map((address) => basename(address)))).toBeLessThan(600_000);

    await set(page, "selection", lane);
    release();
    await expect(viewer.inspector.getByRole("heading")).toHaveText(lane);
  });
}

test("a map that needs more than a sketch is shown too, and a broken one says why", async ({ page, viewer }) => {
  const text = fixture("ring.xodr").replace(/<\?xml.*?>/, "");
  for (const [body, expected] of [
    [Buffer.from(`\ufeff${text}`, "utf16le"), viewer.inspector],
    [gzipSync(text), viewer.inspector],
    ["<svg/>", page.getByText("the root element is <svg>")],
  ] as const) {
    await page.route("**/ring.xodr", (route) => route.fulfill({ body }));
    await embed(viewer, ring('selection="1/0/-1"'));
    await expect(expected).toBeVisible();
  }
});

test("where the engine does not follow the first picture, it says so", async ({ page, viewer }) => {
  await page.route("**/core-engine-*.wasm", (route) => route.abort());
  await embed(viewer, ring());
  await expect(page.getByRole("alert")).toContainText("the map reader could not be");
});

test("attributes set the view, and are live", async ({ page, viewer }) => {
  await embed(viewer, ring('view="29,0,0,50,1.5708,0" selection="2/0/-1" car="none" theme="Dark" controls="none"'));
  await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
  await expect(page.getByRole("searchbox")).toBeHidden();
  await expect(viewer.inspector).toHaveCSS("background-color", "rgb(30, 36, 44)");
  await set(page, "theme", "light");
  await set(page, "selection", null);
  await expect(viewer.inspector).toBeHidden();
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

test("a value that is not understood is named, and the map is shown all the same", async ({ page, viewer }) => {
  await embed(viewer, ring('colouring="<i>plaid"'));
  await expect(page.getByText('colouring="<i>plaid" is not understood; expected one of none, lane-type')).toBeVisible();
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

test("an argument of the wrong type is refused, however often, and a number is an id", async ({ page, viewer }) => {
  await embed(viewer, '<road-lens src="/maps/fork.osm"></road-lens>');
  const refusals = await page.evaluate(`Promise.all([undefined, {}, [], 1.5, true].flatMap((bad) => {
    const element = document.querySelector("road-lens");
    const calls = [element.select(bad), element.route("101", bad), element.setLight(bad, "red"), element.setLight("200", bad)];
    return [...calls, element.load(bad), element.locate(0, String(bad))].map((call) => call.catch(({ name }) => name));
  }))`);
  expect(refusals).toEqual(Array(30).fill("TypeError"));
  await page.evaluate('document.querySelector("road-lens").select(102)');
  await expect(viewer.inspector.getByRole("heading")).toHaveText("102");
});

test("the same value again resets or retries, and a message goes with its cause", async ({ page, viewer }) => {
  await page.route("**/ring.xodr", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await embed(viewer, ring('view="top"'));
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

test("scripts that could not be fetched are tried again", async ({ page, viewer }) => {
  const isFailing = { viewer: true, driving: true };
  for (const part of ["viewer", "driving"] as const)
    await page.route(new RegExp(`/${part}-[\\w-]+\\.js`), (route) =>
      isFailing[part] ? route.abort() : route.fallback(),
    );
  await embed(viewer, ring());
  await expect(page.getByText("The map viewer could not be fetched.")).toBeVisible();
  const carFailed = page.waitForEvent("requestfailed", (request) => request.url().includes("/driving-"));
  isFailing.viewer = false;
  await carFailed;
  isFailing.driving = false;
  await expect(viewer.car).toBeVisible();
  await expect(page.getByText("could not be fetched")).toBeHidden();
});

test("a finger that scrolls the page leaves the map where it is", async ({ page, viewer }) => {
  await embed(viewer, ring('view="top" selection="1/0/-1" car="none"') + FILLER);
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

test("the wheel is the page's, unless Ctrl is held or the map has been clicked", async ({ page, viewer }) => {
  await embed(viewer, ring('view="top"') + FILLER);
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

test("it touches none of its host's styles, keys or address", async ({ page, viewer }) => {
  await embed(viewer, `<input>${ring('selection="1/0/-1"')}`);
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

test("it rests off screen, and frees its workers on removal", async ({ page, viewer }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.addInitScript(`window.asked = 0; const ask = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (asked++, ask(draw))`);
  const framesInAWhile = () =>
    page.evaluate<number>("asked = 0; new Promise((resolve) => setTimeout(() => resolve(asked), 700))");
  await embed(viewer, ring() + FILLER);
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

test("removed while it loads another src, it comes back with that one", async ({ page, viewer }) => {
  await embed(viewer, ring());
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

test("the manual's script runs", async ({ page, viewer }) => {
  const [, script = ""] = /```js\n([^]*?)```/.exec(readFileSync("docs/element.md", "utf8")) ?? [];
  await embed(viewer, "<road-lens></road-lens>");
  const outcome = await page.evaluate(`(async () => { ${script}; return [info.format, lanes[0].id]; })()`);
  expect(outcome).toEqual(["opendrive", "12/0/-1"]);
  await expect(page.getByRole("region", { name: "Route" })).toContainText("11/2/-1");
});

test("twenty on a page each show their own view @both", async ({ page, viewer }) => {
  const small = (_: unknown, index: number) =>
    ring(`controls="none" car="none" view="${index % 2 ? "29" : "0"},0,0,8,0,0" style="height: 140px"`);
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
  test(`on ${scheme}, from ${assets}, it works under the policy that the docs state @both`, async ({ page }) => {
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

test("a frame takes the same options in its address, and undoes one that is taken out", async ({ page, viewer }) => {
  const address = "embed.html?map=/maps/ring.xodr&colouring=width#selection=2/0/-1";
  await embed(viewer, `<iframe src="${address}" width="900" height="500"></iframe>`);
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

test("it can be imported on a server", () => {
  const script = 'await import("./dist/roadlens.js"); console.log("imported")';
  expect(execFileSync("node", ["--input-type=module", "--eval", script], { encoding: "utf8" })).toBe("imported\n");
});
