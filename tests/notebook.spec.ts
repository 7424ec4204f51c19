// The page's half of the Python widget. scripts/test-jupyter runs both halves in a real JupyterLab.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { requests, visitPage } from "./support/hosts.ts";
import { asphalt } from "./support/picture.ts";
import { fixture, test, Viewer } from "./support/viewer.ts";

/** This host does not exist. It gives the page, and nothing else. */
const ADDRESS = "https://notebook.example/";

/** Stands in for anywidget. `change` is the kernel's change of the selection, and `saved` has the page's changes. */
const HOST = `<script type="module">
  const [listeners, state] = [new Set(), { _attributes: { view: "top", time: "0.5" }, selection: "1/0/-1", height: 560 }];
  const emit = (event, ...values) => [...listeners].forEach(([own, listener]) => own === event && listener(...values));
  const view = (bytes) => new DataView(Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0)).buffer);
  const model = {
    get: (name) => state[name],
    set: (name, value) => ((state[name] = value), emit("change:" + name)),
    save_changes: () => (window.saved ??= []).push(state.selection),
    on: (...entry) => listeners.add(entry),
    off: (_, listener) => listeners.forEach((entry) => entry[1] === listener && listeners.delete(entry)),
    send: (request) => kernel(request).then((files) =>
      emit("msg:custom", { id: request.id, names: Object.keys(files) }, Object.values(files).map(view))),
  };
  window.change = (id) => model.set("selection", id);
  const source = new Blob([await widgetSource()], { type: "text/javascript" });
  (await import(URL.createObjectURL(source))).default.render({ model, el: document.body });
</script>`;

const FILES: Record<string, Record<string, string>> = {
  // The table of EPSG codes reaches a worker in another way than the modules do.
  map: {
    "ring.xodr": fixture("ring.xodr").replace('"Ring"/>', '"Ring"><geoReference>EPSG:31467</geoReference></header>'),
  },
  tracks: { "tracks.csv": "time,x,y\n0,29,0\n1,28,7\n" },
};

function kernel({ want, name }: { want: string; name: string }) {
  const files = Object.entries<string | Buffer>(FILES[want] ?? { [name]: readFileSync(`dist/${name}`) });
  return Object.fromEntries(files.map(([name, content]) => [name, gzipSync(content, { level: 1 }).toString("base64")]));
}

test("the widget gets all its files from the kernel, and shares the selection", async ({ page }) => {
  const [viewer, fetched] = [new Viewer(page, ""), requests(page)];
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.exposeFunction("kernel", kernel);
  await page.exposeFunction("widgetSource", () => readFileSync("dist/widget.js", "utf8"));
  await visitPage(page, ADDRESS, HOST);

  const heading = viewer.inspector.getByRole("heading");
  const clock = page.getByText("0.50 s");
  await expect(heading).toHaveText("1/0/-1");
  await expect(clock).toBeVisible();
  expect((await viewer.picture()).find(asphalt).length).toBeGreaterThan(1000);
  const element = page.locator("road-lens");
  const { lat } = await element.evaluate((lens: HTMLElementTagNameMap["road-lens"]) => lens.locate(29, 0));
  expect(lat).toBeCloseTo(0, 1);

  await page.evaluate('change("road:1"), change("2/0/-1")');
  await expect(heading).toHaveText("2/0/-1");
  await viewer.follow("Successors", "1/0/-1");
  await expect.poll(() => page.evaluate("saved")).toEqual(["1/0/-1"]);

  await test.step("an output that comes back to the page has its selection and its tracks", async () => {
    await page.locator("body > div").evaluate(async (output) => {
      output.remove();
      // The element lets go of its map in a timer that it has set before this one.
      await new Promise((resolve) => setTimeout(resolve));
      const loaded = new Promise((resolve) => output.firstChild?.addEventListener("load", resolve));
      document.body.append(output);
      await loaded;
    });
    await expect(heading).toHaveText("1/0/-1");
    await expect(clock).toBeVisible();
  });
  expect(fetched.filter((address) => /^https?:/.test(address))).toEqual([ADDRESS]);
});
