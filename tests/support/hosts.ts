import { EventEmitter, once } from "node:events";
import { existsSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import type { Viewer } from "./viewer.ts";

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

/** Collects the addresses that are asked for from now on, by workers too. */
export function requests(page: Page) {
  const addresses: string[] = [];
  page.context().on("request", (request) => addresses.push(request.url()));
  return addresses;
}

export const SCRIPT = '<script type="module" src="roadlens.js"></script>';
export const FILLER = '<div style="height: 3000px"></div>';

export const ringElement = (attributes = "") => `<road-lens src="/maps/ring.xodr" ${attributes}></road-lens>`;

/** Visits a new page that has the element's script and some markup. */
export const embed = ({ page, address }: Viewer, body: string) => visitPage(page, `${address}host.html`, SCRIPT + body);

/** Replaces the markup of such a page, which is much quicker than visiting a new one. */
export async function embedInstead({ page }: Viewer, body: string) {
  await page.evaluate((body) => {
    document.body.innerHTML = body;
    scrollTo(0, 0);
  }, body);
}

export const drawn = (page: Page) => expect(page.locator(".scale")).toBeAttached();

/** Requests that match go unanswered until the returned function is called. */
export async function holdBack(page: Page, addresses: RegExp) {
  const gate = new EventEmitter();
  const isReleased = once(gate, "open");
  await page.context().route(addresses, (route) => isReleased.then(() => route.fallback()));
  return () => gate.emit("open");
}

/** Calls and requests of a name do not reach their worker until the returned function is called. */
export async function holdMessages(page: Page, name: string) {
  await page.evaluate(`{
    const post = Worker.prototype.postMessage;
    const released = new Promise((resolve) => (window.release = resolve));
    Worker.prototype.postMessage = function (...message) {
      const { path, argumentList } = message[0];
      if ([path?.[0], argumentList?.[1]?.value].includes("${name}")) released.then(() => post.apply(this, message));
      else post.apply(this, message);
    };
  }`);
  return () => page.evaluate("release()");
}

/** Sets an attribute of the element, or removes it. */
export const set = (page: Page, name: string, value: string | null) =>
  page.locator("road-lens").evaluate(
    (element, { name, value }) => {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    },
    { name, value },
  );
