import { execFileSync } from "node:child_process";
import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, type Page } from "@playwright/test";
import { folder, serve } from "../scripts/lib/server.ts";
import { asphalt } from "./support/picture.ts";
import { fixture, test, Viewer } from "./support/viewer.ts";

/** This folder is outside the checkout, and has the packed package installed. */
let project: string;

const run = (command: string, ...words: string[]) => execFileSync(command, words, { cwd: project, encoding: "utf8" });

async function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(project, name)), { recursive: true });
    await writeFile(join(project, name), text);
  }
}

async function visit(page: Page, site: string, path: string, check: (viewer: Viewer) => Promise<void>) {
  const { address, server } = await serve({ "/sub/": folder(join(project, site)) });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${address}/sub/${path}`);
  await check(new Viewer(page, "")).finally(() => server.close());
}

async function expectRing(viewer: Viewer) {
  await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
  expect(await viewer.number("Width")).toBe(8);
  expect((await viewer.picture()).find(asphalt).length).toBeGreaterThan(1000);
  await viewer.press("s");
  await expect(viewer.source.locator("mark").first()).toBeVisible();
}

test.beforeAll(async () => {
  project = await mkdtemp(join(tmpdir(), "roadlens-"));
  await write({ "package.json": '{ "private": true, "type": "module" }' });
  // The site has been built already.
  const tarball = run("npm", "pack", "--ignore-scripts", "--silent", resolve(".")).trim().split("\n").at(-1) ?? "";
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
});

test.afterAll(() => rm(project, { recursive: true }));

test("the npm package serves the app, a bundler, a docs site and a server", async ({ page }) => {
  await test.step("the package holds the app", async () => {
    await visit(page, "node_modules/roadlens/dist", "", async (viewer) => {
      await expect(viewer.car).toBeVisible();
      await viewer.dropFromAbove("ring.xodr");
      await viewer.select("1/0/-1");
      await expectRing(viewer);
    });
  });

  await test.step("a Vite app imports the element, with its types", async () => {
    await write({
      "index.html": '<!doctype html><road-lens></road-lens><script type="module" src="main.ts"></script>',
      "public/ring.xodr": fixture("ring.xodr"),
      "main.ts": `import "roadlens";
      const element = document.querySelector("road-lens")!;
      element.addEventListener("load", ({ detail }) => (document.title = detail.format));
      element.src = "ring.xodr";
      element.locate(29, 0).then(({ lanes }) => element.select(lanes[0].id));
      // @ts-expect-error
      element.theme = 1 > 2 ? "plaid" : null;
      // @ts-expect-error
      void element.running;`,
    });
    const bin = (name: string) => resolve("node_modules/.bin", name);
    run(bin("tsc"), "--strict", "--noEmit", "--module", "preserve", "--target", "es2022", "main.ts");
    run(bin("vite"), "build", "--base", "/sub/", "--outDir", "vite-site");
    await visit(page, "vite-site", "", expectRing);
    await expect(page).toHaveTitle("opendrive");
  });

  await test.step("an MkDocs site shows a map in a page", async () => {
    await write({
      "mkdocs.yml": `site_name: Maps
theme: { name: mkdocs, highlightjs: false }
extra_javascript: [{ path: roadlens/roadlens.js, type: module }]`,
      "docs/index.md": "# Maps",
      "docs/ring.xodr": fixture("ring.xodr"),
      "docs/guide.md": '# The ring\n\n<road-lens src="../ring.xodr" selection="1/0/-1"></road-lens>\n',
    });
    await cp(join(project, "node_modules/roadlens/dist"), join(project, "docs/roadlens"), { recursive: true });
    run("mkdocs", "build", "--quiet", "--site-dir", "mkdocs-site");
    await visit(page, "mkdocs-site", "guide/", expectRing);
  });

  await test.step("it can be imported on a server", () => {
    const script = 'await import("./dist/roadlens.js"); console.log("imported")';
    expect(execFileSync("node", ["--input-type=module", "--eval", script], { encoding: "utf8" })).toBe("imported\n");
  });
});
