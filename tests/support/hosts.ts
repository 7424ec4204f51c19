import { existsSync } from "node:fs";
import type { Page } from "@playwright/test";

export type RoadLens = HTMLElementTagNameMap["road-lens"];

/** Stands in for a static host that any site may read from. It has the maps under /maps/, and the site under /lens/. */
export async function staticHost(page: Page, origin: string) {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.context().route(`${origin}/{lens,maps}/**`, (route) => {
    const { pathname } = new URL(route.request().url());
    const path = pathname
      .replace(/^\/lens/, "dist")
      .replace(/^\/maps/, "tests/maps")
      .replace(/\/$/, "/index.html");
    const headers = { "access-control-allow-origin": "*" };
    return route.fulfill(existsSync(path) ? { path, headers } : { status: 404, headers });
  });
}

/** Goes to somebody's page. */
export async function visitPage(page: Page, address: string, body: string, headers: Record<string, string> = {}) {
  await page.route(address, (route) =>
    route.fulfill({ contentType: "text/html", body: `<!doctype html>${body}`, headers }),
  );
  await page.goto(address);
}

/** The addresses that are asked for from now on, by workers too. */
export function requests(page: Page) {
  const addresses: string[] = [];
  page.context().on("request", (request) => addresses.push(request.url()));
  return addresses;
}
