import { readFileSync } from "node:fs";
import {
  type BrowserContextOptions,
  type CDPSession,
  test as base,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";
import { folder, serve } from "../../scripts/lib/server.ts";
import { Bridge } from "./bridge.ts";
import { asphalt, BARE_CANVAS, middle, Picture } from "./picture.ts";

export const COMMAND = "target/debug/roadlens";

export const fixture = (name: string) => readFileSync(`tests/maps/${name}`, "utf8");

export async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element.toString()} is not shown`);
  return box;
}

export async function middleOf(element: Locator) {
  const { x, y, width, height } = await boxOf(element);
  return { x: x + width / 2, y: y + height / 2 };
}

/** Lists the pairs of elements that overlap, by their text. */
export function overlaps(elements: Locator) {
  return elements.evaluateAll((all) =>
    all.flatMap((element, index) => {
      const a = element.getBoundingClientRect();
      const covered = all.slice(0, index).filter((other) => {
        const b = other.getBoundingClientRect();
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      });
      return covered.map((other) => [element, other].map(({ textContent }) => textContent.trim().slice(0, 30)));
    }),
  );
}

/** Finds the cell that follows a label in a table, or a later one. */
export const cell = (panel: Locator, label: string, column = 1) =>
  panel.locator(`xpath=.//th[normalize-space()="${label}"]/following-sibling::td[${String(column)}]`);

/** These buttons close whatever an earlier step has left open. */
const CLOSERS = [
  "dialog header button",
  "[role=tab][aria-selected=true]",
  ".card:is(.edits, .annotate, .route, .ros, .ruler, .changes) header .icon-close",
  ".listing header .icon-close",
  ".plots header .icon-close",
  ".notice button",
].join();

/** Works the app as a user would. */
export class Viewer {
  readonly canvas;
  readonly findings;
  readonly plots;
  readonly searchBox;
  readonly source;
  readonly inspector;
  readonly car;

  #browser: Promise<CDPSession> | undefined;

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    this.canvas = page.getByRole("application");
    this.findings = page.getByRole("tabpanel", { name: "Findings" });
    this.plots = page.getByRole("region", { name: "Plots" });
    this.searchBox = page.getByRole("searchbox", { name: "Search the map" });
    this.source = page.getByRole("region", { name: "Source" });
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.car = page.getByRole("region", { name: "Car" });
  }

  async visit(query = "") {
    await this.page.goto(this.address + query);
    await expect(this.page.getByRole("navigation", { name: "Camera" })).toBeVisible();
  }

  /** Leaves the app, so that the next visit starts it anew with the default settings. */
  async leave() {
    await this.page.evaluate("localStorage.clear()");
    await this.page.goto("about:blank");
  }

  /** Suits a test that brings its own map, since the sample town is slow to draw in software. */
  visitEmpty() {
    return this.visit("?map=/maps/empty.xodr");
  }

  /** Drops files, which are given by name. */
  async drop(files: Record<string, string | Uint8Array>) {
    const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const);
    const dataTransfer = await this.page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of contents) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    }, contents);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Lets the browser itself make a drop. Only such a drop comes with handles, or puts text in a field. */
  async dragTo(target: Locator, { text, paths = [] }: { text?: string; paths?: string[] }) {
    const browser = await this.page.context().newCDPSession(this.page);
    const items = text === undefined ? [] : [{ mimeType: "text/plain", data: text }];
    const drag = { ...(await middleOf(target)), data: { items, files: paths, dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, ...drag });
    }
  }

  /**
   * Shows a map with the default settings, and the `options` of an address.
   * An app that is already running is reused, since starting one takes several times as long as loading a map.
   */
  async open(name: string, { text = fixture(name), options = "" } = {}) {
    const { page } = this;
    if (!page.url().startsWith(this.address)) await this.visitEmpty();
    await page.mouse.move(0, 0);
    await page.locator("road-lens").evaluate(
      async (element: HTMLElementTagNameMap["road-lens"], { name, text, options, closers }) => {
        for (const button of element.shadowRoot?.querySelectorAll<HTMLElement>(closers) ?? []) button.click();
        await element.load(new File([text], name));
        // Maps with unsaved edits stay open behind the new one, so they are closed too.
        const confirm = window.confirm.bind(window);
        window.confirm = () => true;
        element.shadowRoot?.querySelector<HTMLElement>(".switcher > button")?.click();
        await Promise.resolve();
        const others = ".switcher [aria-current=false] + button";
        for (const button of element.shadowRoot?.querySelectorAll<HTMLElement>(others) ?? []) button.click();
        window.confirm = confirm;
        // The address must go on naming the same source, so that the options apply to this map.
        const source = /^#(recent|data)=[^&]*/.exec(location.hash)?.[0] ?? "#";
        const all = new URLSearchParams({
          view: "whole",
          car: "drive",
          ...Object.fromEntries(new URLSearchParams(options)),
        });
        history.replaceState(null, "", `${source}&${all.toString()}`);
        dispatchEvent(new PopStateEvent("popstate"));
      },
      { name, text, options, closers: CLOSERS },
    );
    await expect(page).toHaveTitle(`${name} · Roadlens`);
    await expect(page.getByRole("button", { name: "Switch from" })).toHaveCount(0);
    if (!options.includes("car=none")) await this.carArrived();
  }

  /** The car comes after the first picture, and must not appear between two that are compared. */
  carArrived() {
    return expect(this.page.locator(".transport")).toBeAttached();
  }

  async openFromAbove(name: string, text = fixture(name)) {
    await this.open(name, { text });
    await this.#fitFromAbove();
  }

  /** Unlike a map that is opened, a dropped one joins those that are open, and becomes a recent map. */
  async dropFromAbove(name: string, text = fixture(name)) {
    await this.drop({ [name]: text });
    await expect(this.page).toHaveTitle(`${name} · Roadlens`);
    await this.carArrived();
    await this.#fitFromAbove();
  }

  async #fitFromAbove() {
    await this.press("t", "f");
    await expect(this.page.getByRole("button", { name: "Top view" })).toHaveAttribute("aria-pressed", "true");
  }

  select(id: string) {
    return this.page
      .locator("road-lens")
      .evaluate((element: HTMLElementTagNameMap["road-lens"], id) => element.select(id), id);
  }

  /** Chooses an item of a menu, or presses a button of the top bar. */
  async choose(menu: string, item?: string) {
    await this.page.getByRole("group", { name: "Menus" }).getByRole("button", { name: menu }).click();
    if (item) await this.page.getByRole("menu").getByText(item).click();
  }

  /** Opens a tab of the side panel, and gives what it holds. */
  async openTab(name: string) {
    await this.page.getByRole("tab", { name }).click();
    return this.page.getByRole("tabpanel", { name });
  }

  async search(text: string) {
    await this.searchBox.fill(text);
    await this.searchBox.press("Enter");
  }

  async searchFromAbove(place: string) {
    const topView = this.page.getByRole("button", { name: "Top view" });
    if ((await topView.getAttribute("aria-pressed")) !== "true") await this.press("t");
    await this.search(place);
    await expect(this.canvas).toBeFocused();
    await this.picture();
  }

  /** Reads the scale in the middle of the picture from the scale bar. */
  async pixelsPerMetre() {
    const scale = this.page.locator(".scale");
    return (await boxOf(scale)).width / parseFloat(await scale.innerText());
  }

  /** Looks straight down on a place by searching for it. Gives a function that tells the pixel so many metres from it. */
  async flyAbove(place: string) {
    await this.searchFromAbove(place);
    const { x, y } = await middleOf(this.page.locator(".dot.of-selection"));
    const pixelsPerMetre = await this.pixelsPerMetre();
    return (east: number, north: number) => [x + east * pixelsPerMetre, y - north * pixelsPerMetre] as const;
  }

  /** Orbits in steps of 0.12 rad, clockwise and toward the horizon. */
  async orbit(turn: number, tilt: number) {
    const steps = (count: number, key: string) => Array<string>(count).fill(`Shift+Arrow${key}`);
    await this.press(...steps(tilt, "Up"), ...steps(turn, "Right"));
  }

  /** Returns the text that a button copies. It arrives after the click, on a clipboard that all tests share. */
  async copyWith(button: Locator) {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await button.click();
    await expect.poll(read).not.toBe("");
    return read();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.canvas.press(key);
  }

  /** Takes the canvas without the panels, once the camera has come to rest and the map has all the detail it needs. */
  async picture() {
    const showPanels = await this.canvas.evaluateHandle((canvas, css) => {
      canvas.scrollIntoView({ block: "nearest" });
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      const roots = [document, canvas.getRootNode() as ShadowRoot];
      for (const root of roots) root.adoptedStyleSheets.push(sheet);
      return () => {
        for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
      };
    }, BARE_CANVAS);
    // Playwright's own screenshots take twice as long.
    const browser = await (this.#browser ??= this.page.context().newCDPSession(this.page));
    const afterRest = async () => {
      await expect(this.canvas).toHaveAttribute("aria-busy", "false");
      return (await browser.send("Page.captureScreenshot", { optimizeForSpeed: true })).data;
    };
    let [before, now] = [await afterRest(), await afterRest()];
    while (now !== before || (await this.canvas.getAttribute("aria-busy")) === "true")
      [before, now] = [now, await afterRest()];
    const box = await boxOf(this.canvas);
    await showPanels.evaluate((show) => {
      show();
    });
    return Picture.read(Buffer.from(now, "base64")).cropped(box);
  }

  /** Returns the middle of the asphalt that lies straight to the right of the picture's centre. */
  async eastOfCentre() {
    const picture = await this.picture();
    const { width, height } = picture.image;
    return middle(picture.find(asphalt).filter(({ x, y }) => x > width / 2 && y === height / 2));
  }

  value(label: string, column = 1) {
    return cell(this.inspector, label, column);
  }

  links(label: string) {
    return this.value(label).getByRole("button");
  }

  /** Clicks a link in the inspector, which then shows the item of an id. */
  async follow(label: string, name: string, id = name) {
    await this.value(label).getByRole("button", { name, exact: true }).click();
    await expect(this.inspector.getByRole("heading")).toHaveText(id);
  }

  async number(label: string) {
    return parseFloat(await this.value(label).innerText());
  }
}

/** Fails the test on a page's uncaught errors, and on any request that is not a GET from the site. */
async function watchedViewer(page: Page, site: string, faults: string[]) {
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (request.method() !== "GET" || !request.url().includes(site)) faults.push(`a request to ${request.url()}`);
  });
  // This parks the car and cuts flights short, so that pictures come to rest.
  await page.emulateMedia({ reducedMotion: "reduce" });
  return new Viewer(page, `${site}/any/path/`);
}

interface Fixtures {
  viewer: Viewer;
  bridge: Bridge;
  /** Starts a browser profile with nothing stored, for a step that the steps before it would disturb. */
  newViewer: (options?: BrowserContextOptions) => Promise<Viewer>;
  /** Does the same, with a page that may reach the made-up hosts that the step routes. */
  newPage: (options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { address, server } = await serve({ "/any/path/": folder("dist"), "/maps/": folder("tests/maps") });
      await use(address);
      server.close();
    },
    { scope: "worker" },
  ],
  viewer: async ({ page, site }, use) => {
    const faults: string[] = [];
    await use(await watchedViewer(page, site, faults));
    expect(faults).toEqual([]);
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  bridge: async ({}, use) => {
    const bridge = new Bridge();
    await use(bridge);
    await bridge.stop();
  },
  newPage: async ({ browser }, use) => {
    const pages: Page[] = [];
    await use(async (options) => {
      const page = await (await browser.newContext(options)).newPage();
      pages.push(page);
      return page;
    });
    for (const page of pages) await page.context().close();
  },
  newViewer: async ({ newPage, site }, use) => {
    const faults: string[] = [];
    await use(async (options) => watchedViewer(await newPage(options), site, faults));
    expect(faults).toEqual([]);
  },
});
