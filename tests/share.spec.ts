import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { type RoadLens, staticHost, visitPage } from "./support/hosts.ts";
import { ROUNDED_CAMERA } from "./support/picture.ts";
import { openDialog, packed, save } from "./support/sharing.ts";
import { fixture, test, Viewer } from "./support/viewer.ts";

const linkOf = (page: Page) => page.locator("road-lens").evaluate((element: RoadLens) => element.link());
/** Returns the ring, with a comment of so many bytes that cannot be packed. */
const padded = (bytes: number) => `${fixture("ring.xodr")}<!--${randomBytes(bytes).toString("base64")}-->`;

/** Opens a link as a colleague would: in a new page, with nothing stored. */
async function follow(viewer: Viewer, link: string) {
  await viewer.page.evaluate("localStorage.clear()");
  await viewer.page.goto("about:blank");
  await viewer.page.goto(link);
}

test("maps travel inside links and saved files", async ({ page, viewer }, info) => {
  await test.step("a dropped map travels inside its link, and no request carries it", async () => {
    const sent: string[] = [];
    page
      .context()
      .on("request", (request) => sent.push(`${request.method()} ${request.url()}${request.postData() ?? ""}`));
    await viewer.visitEmpty();
    await viewer.dropFromAbove("secret.xodr", fixture("ring.xodr"));
    await viewer.select("1/0/-1");
    await viewer.press("+", "b");
    await expect(viewer.car).toBeVisible();
    const before = await viewer.picture();
    const dialog = await openDialog(viewer);
    const link = await viewer.copyWith(dialog.getByRole("button", { name: "Copy link" }));
    await expect(dialog).toContainText(`${String(link.length)} characters. The map is inside the link`);
    await expect(dialog).toContainText("This link works only on this machine");
    await expect(dialog).not.toContainText("Chat tools");
    expect(gunzipSync(Buffer.from(link.split(".").at(-1) ?? "", "base64url")).toString()).toContain(
      fixture("ring.xodr"),
    );

    await follow(viewer, link);
    await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
    await expect(viewer.car).toBeVisible();
    expect((await viewer.picture()).differences(before)).toBeLessThan(ROUNDED_CAMERA);
    const plain = /^GET http:\/\/[\d.:]+\/(any\/path\/([\w-]+\.\w+|\?map=\/maps\/empty.xodr)?|maps\/empty.xodr)$/;
    expect(sent.filter((request) => !plain.test(request))).toEqual([]);
  });

  await test.step("a file that was only dropped along with a map stays out of its link", async () => {
    await viewer.visitEmpty();
    const projector = "projector_type: Local\n";
    await viewer.drop({
      "notes.txt": "private",
      "fork.osm": fixture("fork.osm"),
      "map_projector_info.yaml": projector,
    });
    await expect(page).toHaveTitle("fork.osm · Roadlens");
    const inside = gunzipSync(Buffer.from((await linkOf(page)).split(".").at(-1) ?? "", "base64url")).toString();
    expect(inside).toContain(projector);
    expect(inside).not.toContain("notes.txt");
  });

  await test.step("another web page is refused", async () => {
    await viewer.visitEmpty();
    await viewer.drop({ "other.html": "<!doctype html><p>Sign in" });
    await expect(page.getByRole("alert")).toContainText("other.html is a web page, and holds no map");
  });

  await test.step("a long link gets a warning, and a map too large for one gets advice", async () => {
    await viewer.dropFromAbove("long.xodr", padded(3000));
    await expect(await openDialog(viewer)).toContainText("Chat tools may cut a link");
    await page.keyboard.press("Escape");
    await writeFile(info.outputPath("large.xodr"), padded(2e6));
    await page.locator("input[type=file]").setInputFiles(info.outputPath("large.xodr"));
    await expect(page).toHaveTitle("large.xodr · Roadlens");
    await expect(linkOf(page)).rejects.toThrow(
      "too large for a link. Share a part of it, host it, or save one HTML file",
    );

    await viewer.select("1/0/-1");
    const dialog = await openDialog(viewer);
    await expect(dialog).toContainText("too large for a link");
    await dialog.getByRole("button", { name: "Share this part" }).click();
    await expect(dialog).toContainText("2 roads");
    await expect(dialog).toContainText("The map is inside the link");
  });

  await test.step("a link that is cut says so, and one that is wrapped opens", async () => {
    await viewer.leave();
    const ring = fixture("ring.xodr");
    const good = packed({ options: {}, files: [{ name: "ring.xodr", size: ring.length }] }, ring);
    await page.goto("about:blank");
    await page.goto(`${viewer.address}#data=${good.slice(0, -1)}`);
    await expect(page.getByRole("alert")).toContainText(
      /The link was cut short: it has \d+ of its map's \d+ characters/,
    );
    // As a mail program wraps it, at the end of a sentence.
    await viewer.visit(`#data=${good.replace(/.{70}/g, "$&%0A")}).`);
    await expect(page).toHaveTitle("ring.xodr · Roadlens");
  });
});

test("parts of maps and embed code are shared", async ({ page, viewer, newPage }, info) => {
  await test.step("a part is a map of its own, in a link or as a file", async () => {
    await viewer.open("fork.osm", { options: "selection=102" });
    await expect(viewer.inspector).toBeVisible();
    const dialog = await openDialog(viewer);
    await dialog.getByRole("button", { name: "Share this part" }).click();
    expect(await save(page, "Save as a map", info.outputPath("part.osm"))).toBe("fork-part.osm");
    const part = await readFile(info.outputPath("part.osm"), "utf8");
    expect(["101", "102", "104"].map((id) => part.includes(`<relation id="${id}">`))).toEqual([true, true, false]);
    await follow(viewer, await dialog.getByRole("textbox", { name: "Link", exact: true }).inputValue());
    await expect(page).toHaveTitle("fork-part.osm · Roadlens");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("102");
    await expect(viewer.links("Predecessors")).toHaveText(["101"]);
  });

  await test.step("a part of a packed map keeps its projector, and a link keeps its view when an option is added", async () => {
    // Local coordinates that are twice too large, which the projector file sets aside.
    const placed = fixture("fork.osm").replace(
      /<node id="(\d+)"[^>]*>(?=\s*<tag k="local_x" v="([^"]+)"\/>\s*<tag k="local_y" v="([^"]+)")/g,
      (_, id: string, x: string, y: string) =>
        `<node id="${id}" lat="${String(48 + Number(y) / 222e3)}" lon="${String(11 + Number(x) / 149e3)}">`,
    );
    await writeFile(info.outputPath("fork.osm"), placed);
    const projector = "projector_type: LocalCartesianUTM\nmap_origin: {latitude: 48.01, longitude: 11}";
    await writeFile(info.outputPath("map_projector_info.yaml"), projector);
    execFileSync("python", ["-m", "zipfile", "-c", "fork.zip", "fork.osm", "map_projector_info.yaml"], {
      cwd: info.outputPath(),
    });

    await page.locator("input[type=file]").setInputFiles(info.outputPath("fork.zip"));
    await expect(page).toHaveTitle(/^fork/);
    await viewer.select("102");
    const place = () => Promise.all(["x", "y", "Width", "Lat, lon"].map((label) => viewer.value(label).innerText()));
    const whole = await place();
    expect(await viewer.number("y")).toBeLessThan(-1000);
    const dialog = await openDialog(viewer);
    await dialog.getByRole("button", { name: "Share this part" }).click();
    await save(page, "Save as a map", info.outputPath("part.osm"));
    await follow(viewer, `${await dialog.getByRole("textbox", { name: "Link", exact: true }).inputValue()}&theme=dark`);
    await expect(viewer.inspector).toHaveCSS("background-color", "rgb(30, 36, 44)");
    expect(await place()).toEqual(whole);

    await page.locator("input[type=file]").setInputFiles(info.outputPath("part.osm"));
    await expect(page).toHaveTitle(/^part/);
    await viewer.select("102");
    expect(await place()).toEqual(whole);
  });

  await test.step("links lead to the viewer that is set, and hold a map that only this machine serves", async () => {
    await viewer.leave();
    await viewer.visit("?map=/maps/ring.xodr");
    expect(await linkOf(page)).toBe(
      `${viewer.address}?map=${new URL("/maps/ring.xodr", viewer.address).href}#view=whole`,
    );
    const dialog = await openDialog(viewer);
    await dialog.getByLabel("Viewer URL").fill("https://site.test/lens");
    await page.keyboard.press("Enter");
    await expect(dialog.getByRole("textbox", { name: "Link", exact: true })).toHaveValue(
      /^https:\/\/site.test\/lens\/#data=1\./,
    );
    await expect(dialog).not.toContainText("only on this machine");
    await page.reload();
    expect(await linkOf(page)).toMatch(/^https:\/\/site.test\/lens\/#data=1\./);
  });

  await test.step("the embed code works in another site, for a hosted map and for a dropped one", async () => {
    const page = await newPage();
    await staticHost(page, "https://site.test");
    const viewer = new Viewer(page, "https://site.test/lens/");
    const copyCode = async () => {
      const code = await viewer.copyWith((await openDialog(viewer)).getByRole("button", { name: "Copy embed code" }));
      await page.keyboard.press("Escape");
      return code;
    };
    await viewer.visit("?map=/maps/ring.xodr#selection=2/0/-1");
    await expect(viewer.inspector).toBeVisible();
    const hosted = await copyCode();
    await viewer.dropFromAbove("fork.osm");
    await viewer.select("103");
    await visitPage(page, "https://docs.test/", hosted + (await copyCode()));
    await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
    await expect(page.frameLocator("iframe").getByRole("heading", { name: "103" })).toBeVisible();
  });
});
