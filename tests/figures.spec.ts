import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { folder, serve } from "../scripts/lib/server.ts";
import { drawn, embed, embedInstead, type RoadLens, set } from "./support/hosts.ts";
import { asphalt, type Colour, middle, Picture } from "./support/picture.ts";
import { openDialog, save } from "./support/sharing.ts";
import { boxOf, COMMAND, fixture, overlaps, test } from "./support/viewer.ts";

/** The lens takes in 0.7 rad, so an element 420 pixels high has 5 to the metre. */
const PLAN = `0,0,0,${String(42 / Math.tan(0.35))},${String(Math.PI / 2)},0`;
const orange: Colour = (red, green, blue) => red > green + 25 && green > blue + 45 && red < 235 && green < 190;
const pink: Colour = (red, green, blue) => red > blue + 10 && blue > green + 15;

const figure = (attributes: string, content = "") =>
  `<road-lens src="/maps/ring.xodr" car="none" ${attributes}>${content}</road-lens>`;
const notes = (page: Page) => page.getByRole("note");
const stepsOf = (page: Page) => page.getByRole("region", { name: "Steps" });

function extentOf(points: { x: number; y: number }[]) {
  const ends = (axis: "x" | "y") => points.map((point) => point[axis]).sort((a, b) => a - b);
  const [xs, ys] = [ends("x"), ends("y")];
  return { left: xs[0] ?? NaN, right: xs.at(-1) ?? NaN, top: ys[0] ?? NaN, bottom: ys.at(-1) ?? NaN };
}

async function pictureOf(page: Page, options: Parameters<RoadLens["picture"]>[0]) {
  const bytes = await page
    .locator("road-lens")
    .evaluate(
      async (element: RoadLens, options) => [...new Uint8Array(await (await element.picture(options)).arrayBuffer())],
      options,
    );
  return Buffer.from(bytes);
}

test("an author writes a figure in HTML @both", async ({ page, viewer }, info) => {
  await test.step("marks are drawn, and their text stays text", async () => {
    const marks = `<road-highlight items="1/0/-1">East <b>half</b></road-highlight>
      <road-note at="2/0/-1 at 10">&lt;img src=x onerror=alert(1)></road-note>
      <road-dimension at="2/0/-1"></road-dimension>
      <road-dimension from="0,0" to="3,4,12">Slant</road-dimension>`;
    await embed(viewer, figure(`view="${PLAN}" controls="none" layers="lanes"`, marks));
    await expect(notes(page)).toHaveText(["East half", "<img src=x onerror=alert(1)>", "8.00 m", "Slant 13.00 m"]);
    const picture = await viewer.picture();
    expect([picture.has(orange, 492 + 145, 230), picture.has(asphalt, 492 - 140, 250)]).toEqual([true, true]);
    expect(await overlaps(notes(page))).toEqual([]);
  });

  await test.step("a map that a script opens has them too", async () => {
    const text = fixture("ring.xodr").replaceAll('a="8"', 'a="9"');
    await page
      .locator("road-lens")
      .evaluate((element: RoadLens, text) => element.load(new File([text], "wide.xodr")), text);
    await expect(notes(page).nth(2)).toHaveText("9.00 m");
    await set(page, "view", PLAN);
  });

  await test.step("they are live, and a faulty one costs only itself", async () => {
    await page.evaluate(() => {
      document.querySelector("road-highlight")?.setAttribute("colour", "Pink");
      document.querySelector("road-note")?.setAttribute("at", "9/9/9");
      document.querySelector("road-dimension")?.remove();
      document.querySelector("road-lens")?.toggleAttribute("dim");
    });
    await expect(notes(page)).toHaveText(["East half", "Slant 13.00 m"]);
    await expect(page.locator(".notice")).toContainText('nothing called "9/9/9"');
    const picture = await viewer.picture();
    expect([picture.has(pink, 492 + 145, 230), picture.has(asphalt, 492 - 140, 250)]).toEqual([true, false]);
    await page.evaluate(() => document.querySelector("road-lens")?.replaceChildren());
    await expect(notes(page)).toHaveCount(0);
    await expect(page.locator(".notice")).toBeHidden();
  });

  await test.step("a view by name frames its item at any size, clear of the inspector", async () => {
    const marks = '<road-highlight items="2/0/-1"></road-highlight>';
    await embedInstead(viewer, figure('view="top of 2/0/-1" selection="1/0/-1" layers="lanes"', marks));
    await expect(viewer.inspector).toBeVisible();
    for (const width of [760, 340]) {
      await set(page, "style", `width: ${String(width)}px; height: 560px`);
      const { left, right, top, bottom } = extentOf((await viewer.picture()).find(orange));
      const [whole, inspector] = [await boxOf(viewer.canvas), await boxOf(viewer.inspector)];
      expect((bottom - top) / (right - left)).toBeCloseTo(2, 1);
      expect(bottom - top).toBeGreaterThan(170);
      expect(right < inspector.x - whole.x || bottom < inspector.y - whole.y).toBe(true);
    }
    expect(await page.locator("road-lens").evaluate((element: RoadLens) => element.link())).toContain(
      "view=top+of+2/0/-1",
    );
  });

  await test.step("the reader and the page go through steps", async () => {
    const steps = `<road-note at="0,0">Middle</road-note>
      <road-step name="East" view="top of 1/0/-1" colouring="width">First <road-note at="1/0/-1">A</road-note></road-step>
      <road-step name="West">Second <road-highlight items="2/0/-1">B</road-highlight></road-step>`;
    await embedInstead(viewer, figure('controls="steps"', steps));
    await expect(stepsOf(page)).toContainText(/1 of 2\s+East\s+First/);
    await expect(page.getByRole("region", { name: "Legend" })).toBeVisible();
    await page.evaluate(() => {
      document
        .querySelector("road-lens")
        ?.addEventListener("step", ({ detail }) => (document.title = JSON.stringify(detail)));
    });
    await page.getByRole("button", { name: "Next step" }).click();
    await expect(page).toHaveTitle('{"name":"West","number":2}');
    await expect(notes(page)).toHaveText(["Middle", "B"]);
    await expect(page.locator(".panel:visible")).toHaveCount(1);
    await set(page, "controls", "none");
    await set(page, "step", "east");
    await expect(notes(page)).toHaveText(["Middle", "A"]);
    await expect(stepsOf(page)).toHaveCount(0);
    await set(page, "step", "3");
    await expect(page.locator(".notice")).toContainText('no step "3"');
  });

  await test.step("the element's pictures agree with the command's", async () => {
    const annotations = JSON.stringify({ version: 1, dim: true, marks: [{ kind: "highlight", items: "1/0/-1" }] });
    await embedInstead(viewer, figure(`view="road:1" colouring="none" annotations='${annotations}'`));
    await drawn(page);
    const native = (name: string, ...options: string[]) => {
      const path = info.outputPath(name);
      const shared = ["--view", "road:1", "--annotations", annotations, "--width", "500", "--height", "300"];
      execFileSync(COMMAND, ["render", "tests/maps/ring.xodr", "-o", path, ...shared, ...options]);
      return readFileSync(path);
    };
    const pictures = [await pictureOf(page, { width: 500, height: 300, scale: 2 }), native("ring.png", "--scale", "2")];
    // The scale bar's text is in another font.
    const [own, other] = pictures.map((bytes) => Picture.read(bytes).cropped({ x: 0, y: 0, width: 1000, height: 520 }));
    expect(own?.find(orange).length).toBeGreaterThan(10_000);
    expect(own && other?.differences(own)).toBeLessThan(1000);
    expect(String(await pictureOf(page, { format: "svg", width: 500, height: 300 }))).toBe(String(native("ring.svg")));
    expect(await boxOf(viewer.canvas)).toMatchObject({ width: 984, height: 420 });
    await expect(pictureOf(page, { width: 9000 })).rejects.toThrow("8192");
  });

  await test.step("a mark whose lane has gone is named, and a picture has the others", async () => {
    const marks = ["9/0/-1", "1/0/-1"].map((at) => ({ kind: "note", at, text: `At ${at}` }));
    await set(page, "annotations", JSON.stringify({ version: 1, marks }));
    await expect(page.locator(".notice")).toContainText("9/0/-1");
    expect(String(await pictureOf(page, { format: "svg" })).match(/At \d/g)).toEqual(["At 1"]);
  });
});

test("a figure is made by pointing, and goes into links, pages and embed code", async ({
  page,
  viewer,
  newPage,
}, info) => {
  const card = page.getByRole("region", { name: "Annotate" });
  const shown = ["East", "8.00 m"];

  await test.step("clicks add marks", async () => {
    await viewer.visit("?map=/maps/ring.xodr#car=none&view=0,0,0,164.4,1.5708,0");
    await viewer.choose("Share", "Annotate");
    await expect(card).toContainText("Click a lane");
    await page.mouse.click(500 + 145, 300);
    await card.getByRole("textbox", { name: "Label" }).fill("East");
    await card.getByRole("button", { name: "Width" }).click();
    await page.mouse.click(500 - 102, 300 + 102);
    await expect(notes(page)).toHaveText(shown);
    expect(middle((await viewer.picture()).find(orange)).x).toBeGreaterThan(560);
  });

  await test.step("a second step has its own note", async () => {
    await card.getByRole("button", { name: "Add a step" }).click();
    await card.getByRole("button", { name: "Frame the marks" }).click();
    await card.getByRole("button", { name: "Add a step" }).click();
    await card.getByRole("textbox", { name: "Caption" }).fill("Look here");
    await card.getByRole("button", { name: "Note", exact: true }).click();
    await page.mouse.click(700, 250);
    await expect(card.getByRole("textbox", { name: "Text" })).toBeFocused();
    await page.keyboard.type("Mind <this>");
    await expect(notes(page)).toHaveText(["Mind <this>"]);
  });

  const expectFigure = async (page: Page) => {
    await expect(stepsOf(page)).toContainText("Look here");
    await expect(notes(page)).toHaveText(["Mind <this>"]);
    await page.getByRole("button", { name: "Previous step" }).click();
    await expect(notes(page)).toHaveText(shown);
  };

  await test.step("a saved page, the address and the embed code have it", async () => {
    const dialog = await openDialog(viewer);
    const code = await viewer.copyWith(dialog.getByRole("button", { name: "Copy embed code" }));
    await save(page, "Save as one HTML file", info.outputPath("figure.html"));
    await save(page, "Save SVG", info.outputPath("figure.svg"));
    expect(readFileSync(info.outputPath("figure.svg"), "utf8")).toContain(">Mind &lt;this&gt;</text>");
    await save(page, "Save PNG", info.outputPath("figure.png"));
    expect(Picture.read(readFileSync(info.outputPath("figure.png"))).image).toMatchObject({
      width: 2560,
      height: 1440,
    });
    const other = await newPage();
    await other.goto(pathToFileURL(info.outputPath("figure.html")).href);
    await expectFigure(other);
    await expect(page).toHaveURL(/Mind.*step=Step\+2/);
    await page.reload();
    await expectFigure(page);
    expect(code).toContain('<road-highlight items="1/0/-1" colour="orange">East</road-highlight>');
    await embed(viewer, code);
    await expectFigure(page);
  });
});

test("the manual's figure teaches the junction in MkDocs and in Sphinx", async ({ newPage }, info) => {
  const example = /```html\n(.*?)```/s.exec(readFileSync("docs/figures.md", "utf8"))?.[1] ?? "";
  const block = (language: string) =>
    new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "s").exec(readFileSync("docs/element.md", "utf8"))?.[1] ?? "";
  const root = info.outputPath();
  const files = {
    "mkdocs.yml": `site_name: Maps\ntheme: { name: mkdocs, highlightjs: false }\n${block("yaml")}`,
    "docs/index.md": `# Market Cross\n\n${example}`,
    "source/conf.py": `html_extra_path = ["../docs/sample-town.xodr"]\n${block("python")}`,
    "source/index.rst": `Market Cross\n============\n\n.. raw:: html\n\n${example.replace(/^/gm, "   ")}`,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  cpSync("static/sample-town.xodr", join(root, "docs/sample-town.xodr"));
  for (const place of ["docs", "source/_static"]) cpSync("dist", join(root, place, "roadlens"), { recursive: true });
  execFileSync("mkdocs", ["build", "--quiet", "--site-dir", "mkdocs"], { cwd: root });
  execFileSync("sphinx-build", ["--quiet", "--fail-on-warning", "source", "sphinx"], { cwd: root });
  const { address, server } = await serve({ "/": folder(root) });

  for (const [site, width] of Object.entries({ mkdocs: 1000, sphinx: 375 })) {
    const page = await newPage({ viewport: { width, height: 640 }, reducedMotion: "reduce" });
    await page.goto(`${address}/${site}/index.html`);
    for (const [index, last] of ["Market Street", "Right: road 107", "Turn lane 3.25 m", "Across 34.00 m"].entries()) {
      if (index > 0) await page.getByRole("button", { name: "Next step" }).click();
      await expect(notes(page).last()).toHaveText(last);
      await expect(page.getByRole("application")).toHaveAttribute("aria-busy", "false");
      await expect(page.locator(".callout:not(:visible), .notice")).toHaveCount(0);
      await expect.poll(() => overlaps(page.locator("road-lens").locator(".callout, .panel:visible"))).toEqual([]);
      await page.screenshot({ path: info.outputPath(`${site}-${String(index + 1)}.png`) });
    }
  }
  server.close();
});
