import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { type } from "./support/driving.ts";
import { edited, editLane } from "./support/editing.ts";
import { drawn, embed, requests, type RoadLens, set } from "./support/hosts.ts";
import { asphalt, type Colour, middle } from "./support/picture.ts";
import { openDialog, save } from "./support/sharing.ts";
import { COMMAND, fixture, test, Viewer } from "./support/viewer.ts";

const RING = fixture("ring.xodr");
const COMMENT = '=1+1 <img src="x"> Why so wide?';
const movedColour: Colour = (red, green, blue) => blue > 190 && green > 140 && red < 130;
const markedColour: Colour = (red, green, blue) => red > green + 50 && blue > green + 25;

/** The eastern half has a higher limit. The western one has another id, and its lane is 3 m wider. */
function delivery() {
  const [east = "", west = ""] = RING.split('name="West"');
  const edited = `${east.replace('max="30"', 'max="35"')}name="West"${west.replace('a="8"', 'a="11"')}`;
  return edited.replace(/(?<=(<road id|elementId)=")2"/g, '7"');
}

const changesOf = (page: Page) => page.getByRole("region", { name: "Changes" });
const rowsOf = (page: Page) => changesOf(page).getByRole("listitem");
const FASTER = /1\/0\/-1 changed: speed_limit from 30 km\/h to 35 km\/h/;
const WIDER = /2\/0\/-1 \(now 7\/0\/-1\) moved by 3\.00\d m/;
const CHANGES = [FASTER, WIDER];

test("a delivery is reviewed from the drop to the report", async ({ page, viewer, newPage, newViewer }, info) => {
  const [changes, texts] = [changesOf(page), page.getByRole("region", { name: "Both texts" })];
  const report = info.outputPath("report.html");

  await test.step("two dropped maps are compared, and new ids are no change", async () => {
    await viewer.visitEmpty();
    await viewer.drop({ "ring-10.xodr": delivery(), "ring-9.xodr": RING });
    await expect(page).toHaveTitle("ring-10.xodr · Roadlens");
    await expect(changes).toContainText("From ring-9.xodr to ring-10.xodr");
    await expect(rowsOf(page)).toHaveText(CHANGES);
  });

  await test.step("the versions are flipped and swiped under one camera", async () => {
    await viewer.press("t", "f");
    const moved = async () => (await viewer.picture()).find(movedColour);
    const wide = await moved();
    await viewer.press("o");
    const narrow = await moved();
    // The areas of two half rings from a radius of 25 m, less the inner half of the centre line.
    expect(wide.length / narrow.length).toBeCloseTo((36 ** 2 - 25.3 ** 2) / (33 ** 2 - 25.3 ** 2), 1);
    expect(middle(narrow).y).toBeCloseTo(middle(wide).y, -1);
    await changes.getByRole("button", { name: "Swipe" }).click();
    const edge = page.getByRole("slider", { name: "Edge between old and new" });
    await edge.fill("100");
    expect((await moved()).length / narrow.length).toBeCloseTo(1, 1);
    await edge.fill("0");
    expect((await moved()).length / wide.length).toBeCloseTo(1, 1);
    await changes.getByRole("button", { name: "New", exact: true }).click();
  });

  await test.step("a larger tolerance hides the move", async () => {
    const tolerance = changes.getByRole("spinbutton", { name: "Tolerance" });
    await tolerance.fill("3.5");
    await tolerance.press("Enter");
    await expect(rowsOf(page)).toHaveText([FASTER]);
    await tolerance.fill("0.1");
    await tolerance.press("Enter");
    await expect(rowsOf(page)).toHaveText(CHANGES);
  });

  await test.step("a step selects the lane and shows both texts", async () => {
    await changes.getByRole("button", { name: "Next" }).click();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
    await changes.getByRole("button", { name: "Next" }).click();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("7/0/-1");
    await expect(texts.getByRole("group", { name: "Old" }).locator("mark").first()).toContainText('a="8"');
    await expect(texts.getByRole("group", { name: "New" }).locator("mark").first()).toContainText('a="11"');
  });

  await test.step("the comparison and a comment outlast a reload", async () => {
    await changes.getByRole("textbox", { name: "Comment" }).pressSequentially(COMMENT);
    await expect(page).toHaveURL(/compare=file.*tolerance/);
    await page.reload();
    await expect(rowsOf(page).last()).toContainText(COMMENT);
    await expect(changes).toContainText("Report of 1 chosen");
  });

  await test.step("the CSV has the chosen change, and no formula", async () => {
    const path = info.outputPath("report.csv");
    expect(await save(page, "Save the report as CSV", path)).toBe("ring-10-changes.csv");
    const lines = readFileSync(path, "utf8").trim().split("\n");
    expect(lines).toHaveLength(2);
    expect(lines[1]).toContain(`"'=1+1 <img src=""x""> Why so wide?"`);
  });

  await test.step("the vendor's file has the entry, and the live comparison behind it", async () => {
    await save(page, "Save the report as HTML", report);
    const vendor = new Viewer(await newPage({ offline: true, reducedMotion: "reduce" }), "");
    await vendor.page.goto(pathToFileURL(report).href);
    const entries = vendor.page.getByRole("article").getByRole("listitem");
    await expect(entries).toHaveText([WIDER]);
    await expect(entries.locator("blockquote")).toHaveText(COMMENT);
    await expect(entries.locator("svg")).toBeVisible();
    await expect(entries.locator("figcaption")).toHaveText([
      "ring-9.xodr (old), line 39",
      "ring-10.xodr (new), line 39",
    ]);
    await entries.getByRole("button", { name: "Show on the map" }).click();
    await expect(vendor.inspector.getByRole("heading")).toHaveText("7/0/-1");
    await expect(rowsOf(vendor.page)).toHaveText(CHANGES);
    const again = info.outputPath("again.html");
    await vendor.press("k");
    await save(vendor.page, "Save as one HTML file", again);
    expect(readFileSync(again, "utf8")).not.toContain("Why so wide");
  });

  await test.step("a link carries the old version, and a link to a part does not", async () => {
    await viewer.select("1/0/-1");
    const dialog = await openDialog(viewer);
    const link = dialog.getByRole("textbox", { name: "Link" });
    const other = await newViewer();
    await other.page.goto(await link.inputValue());
    await expect(rowsOf(other.page)).toHaveText(CHANGES);
    await expect(link).toHaveValue(/#data=2\./);
    await dialog.getByRole("button", { name: "Share this part" }).click();
    await expect(link).toHaveValue(/#data=1\./);
    await page.keyboard.press("Escape");
  });

  await test.step("the versions are swapped, and closing ends the comparison", async () => {
    await changes.getByRole("button", { name: "Swap" }).click();
    await expect(rowsOf(page).first()).toContainText("from 35 km/h to 30 km/h");
    await changes.getByRole("button", { name: "Close the comparison" }).click();
    await expect(page).not.toHaveURL(/compare=/);
    await viewer.press("t", "f");
    expect((await viewer.picture()).find(movedColour)).toEqual([]);
  });

  await test.step("an open map is chosen as the old version", async () => {
    await viewer.choose("Review", "Compare");
    await changes.getByRole("button", { name: "ring-10.xodr" }).click();
    await expect(rowsOf(page)).toHaveCount(2);
  });
});

test("a comparison is embedded, and comes from the command", async ({ page, viewer, newPage }, info) => {
  await test.step("a shift of the whole map is one change, and both versions are drawn in one place", async () => {
    await page.route("**/shifted.xodr", (route) => route.fulfill({ body: RING.replaceAll('x="0"', 'x="40"') }));
    await embed(viewer, '<road-lens src="shifted.xodr" compare="/maps/ring.xodr" view="top" car="none"></road-lens>');
    await drawn(page);
    await expect(rowsOf(page)).toHaveText([/the whole map moved by 40\.000 m/]);
    const centre = async () => middle((await viewer.picture()).find(asphalt));
    const before = await centre();
    await set(page, "compare", "/maps/ring.xodr#show=old");
    await expect(page.locator("canvas.old-version")).toBeVisible();
    expect((await centre()).x).toBeCloseTo(before.x, -1);
  });

  await test.step("a link that is asked for at once has the comparison", async () => {
    const link = await page.locator("road-lens").evaluate((element: RoadLens) => {
      element.compare = "/maps/hill.xodr#tolerance=0.2";
      return element.link();
    });
    expect(new URLSearchParams(new URL(link).hash.slice(1)).get("compare")).toMatch(
      /^http.*hill\.xodr#tolerance=0\.2$/,
    );
  });

  await test.step("an old version that is missing gets a message, and leaves the map", async () => {
    await set(page, "compare", "/maps/missing.xodr");
    await expect(changesOf(page).getByRole("alert")).toContainText("404");
    await set(page, "compare", null);
    await expect(changesOf(page)).toBeHidden();
    expect((await viewer.picture()).find(asphalt).length).toBeGreaterThan(1000);
  });

  await test.step("the command's report opens with its comparison", async () => {
    const [map, report] = [info.outputPath("new.xodr"), info.outputPath("report.html")];
    writeFileSync(map, delivery());
    expect(spawnSync(COMMAND, ["diff", "tests/maps/ring.xodr", map, "-o", report]).status).toBe(1);
    const vendor = await newPage({ offline: true });
    await vendor.goto(pathToFileURL(report).href);
    await expect(vendor.getByRole("article").getByRole("listitem")).toHaveText(CHANGES);
    await expect(rowsOf(vendor)).toHaveText(CHANGES);
  });

  await test.step("an edit keeps the old version and the chosen kinds", async () => {
    await viewer.visitEmpty();
    await viewer.open("ring.xodr", { text: delivery(), options: "compare=/maps/ring.xodr%23show=swipe" });
    await changesOf(page).getByRole("button", { name: "1 changed", exact: true }).click();
    await expect(rowsOf(page)).toHaveText([WIDER]);
    const asked = requests(page);
    const fields = await editLane(viewer, "1/0/-1");
    await edited(viewer, () => type(fields.getByLabel("Speed limit"), 70));
    await expect(rowsOf(page)).toHaveText([WIDER]);
    await changesOf(page).getByRole("button", { name: "1 changed", exact: true }).click();
    await expect(rowsOf(page)).toHaveText([/to 70 km\/h/, WIDER]);
    expect(asked.filter((address) => address.endsWith("ring.xodr"))).toEqual([]);
    const before = await page.locator("canvas.old-version").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    await viewer.press("+");
    await expect
      .poll(() => page.locator("canvas.old-version").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()))
      .not.toBe(before);
    await edited(viewer, () => viewer.press("Control+z"));
    await expect(rowsOf(page)).toHaveText(CHANGES);
  });

  await test.step("two Lanelet2 files that are dropped with a projector file both use it", async () => {
    await viewer.visitEmpty();
    const projector = "projector_type: LocalCartesianUTM\nmap_origin: { latitude: 49.001, longitude: 8.401 }\n";
    const versions = { "a.osm": fixture("fork.osm"), "b.osm": `${fixture("fork.osm")}\n` };
    await viewer.drop({ ...versions, "map_projector_info.yaml": projector });
    await expect(changesOf(page)).toContainText("No changes");
  });
});

test("lanes are listed, and findings follow a team's criteria", async ({ page, viewer }, info) => {
  const table = page.getByRole("region", { name: "Table" });
  const ids = table.locator("tbody td:first-child");

  await test.step("a filter in the search box opens the table and marks the map", async () => {
    await viewer.openFromAbove("ring.xodr", delivery());
    await viewer.search("min_radius < 30 and type = driving");
    // The lanes' centres have radii of 29 m and 30.5 m.
    await expect(ids).toHaveText(["1/0/-1"]);
    await expect(table.getByRole("row").last()).toContainText("29.000");
    expect((await viewer.picture()).find(markedColour).length).toBeGreaterThan(1000);
  });

  await test.step("a faulty filter is explained, and rows are sorted and saved", async () => {
    const filter = table.getByRole("searchbox");
    await filter.fill("min_radus < 30");
    await expect(table.getByRole("status")).toContainText("min_radus");
    await filter.fill("");
    const heading = table.getByRole("button", { name: "max_width" });
    await heading.click();
    await heading.click();
    await expect(ids).toHaveText(["7/0/-1", "1/0/-1"]);
    await heading.click();
    const [path, map] = [info.outputPath("lanes.csv"), info.outputPath("ring.xodr")];
    await save(page, "Save CSV", path);
    writeFileSync(map, delivery());
    expect(readFileSync(path, "utf8").trim()).toBe(execFileSync(COMMAND, ["table", map]).toString().trim());
  });

  await test.step("the guide's filter opens the table from the search box", async () => {
    await viewer.open("ring.xodr");
    await viewer.search("drivable and min_radius < 300");
    await expect(table.getByRole("cell", { name: "2/0/-1" })).toBeVisible();
    await viewer.search("not drivable");
    await expect(table.getByRole("searchbox")).toHaveValue("not drivable");
    await viewer.search("lenght = 5");
    await expect(table.getByRole("status")).toContainText("lenght");
  });

  await test.step("a click on an extreme goes to where it is", async () => {
    // The width is 0.001 (s - 30)² + 7.1.
    await viewer.open("ring.xodr", { text: RING.replace('a="8" b="0" c="0"', 'a="8" b="-0.06" c="0.001"') });
    await viewer.choose("Review", "Table");
    await table.getByRole("button", { name: "7.100" }).click();
    await expect(viewer.value("s")).toHaveText("30.000 m");
  });

  await test.step("a dropped roadlens.toml adds a threshold, and a broken one names its line", async () => {
    await viewer.open("ring.xodr", { text: delivery() });
    const threshold =
      '[[threshold]]\nname = "wide"\nwhere = "max_width > 10"\nseverity = "error"\nmessage = "Too wide"';
    await viewer.drop({ "roadlens.toml": "version = 1\nignore = 5" });
    await expect(page.getByText("roadlens.toml: line 2")).toBeVisible();
    await viewer.drop({ "roadlens.toml": `version = 1\n${threshold}` });
    await viewer.findings.getByRole("button", { name: "Too wide" }).click();
    await viewer.findings.getByRole("button", { name: /7\/0\/-1.*line 39/ }).click();
    await viewer.findings.getByRole("checkbox", { name: "In the report" }).check();
    const path = info.outputPath("findings.csv");
    await save(page, "Save the report as CSV", path);
    expect(readFileSync(path, "utf8").trim().split("\n").slice(1)).toEqual([expect.stringContaining("team:wide")]);
    await viewer.findings.getByRole("button", { name: "roadlens.toml" }).click();
    await expect(viewer.findings).not.toContainText("Too wide");
  });

  await test.step("the Autoware switch gives the command's findings", async () => {
    await viewer.open("fork.osm");
    const { stdout } = spawnSync(COMMAND, ["check", "tests/maps/fork.osm", "--profile", "autoware", "--json"]);
    const { findings } = JSON.parse(stdout.toString()) as { findings: { severity: string }[] };
    const errors = findings.filter(({ severity }) => severity === "error").length;
    expect(errors).toBeGreaterThan(0);
    await (await viewer.openTab("Findings")).getByRole("button", { name: "Autoware" }).click();
    await expect(viewer.findings.getByRole("button", { name: new RegExp(`^${String(errors)} error`) })).toBeVisible();
  });
});
