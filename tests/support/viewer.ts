import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { folder, serve } from "../../scripts/lib/server.ts";
import { asphalt, middle, Picture } from "./picture.ts";

export const fixture = (name: string) => readFileSync(`tests/maps/${name}`, "utf8");

/** The app, as a user meets it. */
export class Viewer {
  readonly canvas;
  readonly findings;
  readonly plots;
  readonly searchBox;
  readonly source;
  readonly inspector;
  readonly car;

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

  /** By file name. */
  async drop(files: Record<string, string | Uint8Array>) {
    const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const);
    const dataTransfer = await this.page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of contents) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    }, contents);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Drops a map, and looks straight down on all of it. */
  async openFromAbove(name: string, text = fixture(name)) {
    await this.drop({ [name]: text });
    await expect(this.page).toHaveTitle(`${name} · Roadlens`);
    await this.press("t", "f");
  }

  select(id: string) {
    return this.page
      .locator("road-lens")
      .evaluate((element: HTMLElementTagNameMap["road-lens"], id) => element.select(id), id);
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

  async press(...keys: string[]) {
    for (const key of keys) await this.canvas.press(key);
  }

  /** Once the camera has come to rest, and the map has all the detail that it needs. */
  async picture() {
    let [before, now] = [await Picture.of(this.canvas), await Picture.of(this.canvas)];
    while (!now.image.data.equals(before.image.data) || (await this.canvas.getAttribute("aria-busy")) === "true") {
      [before, now] = [now, await Picture.of(this.canvas)];
    }
    return now;
  }

  /** The middle of the asphalt that lies straight to the right of the picture's centre. */
  async eastOfCentre() {
    const picture = await this.picture();
    const { width, height } = picture.image;
    return middle(picture.find(asphalt).filter(({ x, y }) => x > width / 2 && y === height / 2));
  }

  /** The cell that follows a label in the inspector, or a later one. */
  value(label: string, column = 1) {
    return this.inspector.locator(`xpath=.//th[normalize-space()="${label}"]/following-sibling::td[${String(column)}]`);
  }

  async number(label: string) {
    return parseFloat(await this.value(label).innerText());
  }
}

export const test = base.extend<{ viewer: Viewer }, { site: string }>({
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
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (request.method() !== "GET" || !request.url().includes(site)) faults.push(`a request to ${request.url()}`);
    });
    // This parks the car, so that pictures come to rest.
    await page.emulateMedia({ reducedMotion: "reduce" });
    await use(new Viewer(page, `${site}/any/path/`));
    expect(faults).toEqual([]);
  },
});
