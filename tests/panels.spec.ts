import { expect, type Locator, type Page } from "@playwright/test";
import { seriousFaults } from "./support/access.ts";
import { type Colour, highlight, middle, Picture } from "./support/picture.ts";
import { boxOf, cell, fixture, middleOf, overlaps, test, type Viewer } from "./support/viewer.ts";

const curve: Colour = (red, _, blue) => red < 90 && blue > 180;
const boundary: Colour = (red, green, blue) => red > 190 && green < 200 && blue < 130;

const caption = ({ plots }: Viewer, name: string) => plots.getByRole("figure", { name }).locator("figcaption");
const area = ({ plots }: Viewer, name: string) => plots.getByRole("figure", { name }).locator(".u-over");
const place = async ({ plots }: Viewer) => parseFloat((await plots.locator(".place").innerText()).replace("s ", ""));

async function pointAt(chart: Locator, fraction: number) {
  const { x, y, width, height } = await boxOf(chart);
  await chart.page().mouse.move(x + width * fraction, y + height / 2);
}

const panels = (page: Page) => page.locator(".panel:not(.popup), .scale").filter({ visible: true });

test("plots, the element tree and the summary describe a map", async ({ page, viewer }) => {
  await test.step("a lane is plotted with true steps, and its cursor is shared with the map", async () => {
    const scripts: string[] = [];
    page.on("request", (request) => scripts.push(request.url()));
    await viewer.open("hill.xodr");
    const pixel = await viewer.flyAbove("road 508 lane -1 s 42.5");
    expect(scripts.filter((address) => address.includes("charts"))).toEqual([]);
    await viewer.inspector.getByRole("button", { name: "Plots" }).click();
    await expect(viewer.plots.locator(".charts figcaption b")).toHaveText([
      "0.00000 /m",
      "6.000 m",
      "4.250 m",
      "10.00 %",
      "0.00°",
      "50 km/h",
    ]);
    await expect(viewer.plots.getByRole("img")).toHaveAccessibleName(/: 1 driving 4.00 m, -1 driving 6.00 m$/);

    const chart = Picture.read(await area(viewer, "Width").screenshot());
    const [{ width, height }, line] = [chart.image, chart.find(curve)];
    const riser = line.filter(({ y }) => Math.abs(y - height / 2) < height / 4);
    expect(riser.filter(({ x }) => Math.abs(x - 0.3 * width) > 2)).toEqual([]);
    expect(riser.length).toBeGreaterThan(height / 3);
    expect(middle(line.filter(({ x }) => x > width / 2)).y).toBeLessThan(height / 4);
    expect(chart.find(boundary).filter(({ x }) => Math.abs(x - 0.7 * width) < 2).length).toBeGreaterThan(10);

    await pointAt(area(viewer, "Slope"), 0.305);
    await expect(viewer.plots).toContainText("s 30.000 m Starts here: width");
    const [dot, [x, y]] = [await middleOf(page.locator(".dot.of-plots")), pixel(-12.5, 0)];
    expect(Math.hypot(dot.x - x, dot.y - y)).toBeLessThan(3);

    await page.mouse.move(...pixel(-20, 2));
    await expect(caption(viewer, "Width")).toContainText("4.000 m");
    expect(await place(viewer)).toBeCloseTo(22.5, 0);
  });

  await test.step("plots are worked by keyboard, zoomed and copied", async () => {
    await viewer.openFromAbove("hill.xodr", fixture("hill.xodr").replaceAll('"508"', '"=1+1"'));
    await viewer.select("=1+1/0/-1");
    await viewer.press("p");
    const slider = viewer.plots.getByRole("slider");
    await expect(slider).toHaveAttribute("aria-valuetext", "s 50.000 m");
    await slider.press("ArrowRight");
    await expect(slider).toHaveAttribute("aria-valuetext", "s 51.000 m");
    await slider.press("PageUp");
    await expect(viewer.plots).toContainText("s 70.000 m Starts here: speed limit");
    await expect(caption(viewer, "Speed limit")).toContainText("30 km/h");

    const [copied] = await Promise.all([
      viewer.copyWith(viewer.plots.getByRole("button", { name: "Copy as CSV" })),
      expect(page.getByText("Copied the values")).toBeAttached(),
    ]);
    const rows = copied.split("\n");
    expect(rows[0]).toBe("distance,id,s,x,y,z,heading,curvature,reference_curvature,width,slope,banking,speed_limit");
    expect(rows.filter((row) => row.startsWith("30,"))).toEqual([
      `30,"'=1+1/0/-1",30,30,-2,3,0,0,0,4,0.1,0,13.888888889`,
      `30,"'=1+1/0/-1",30,30,-3,3,0,0,0,6,0.1,0,13.888888889`,
    ]);

    await pointAt(area(viewer, "Width"), 0.1);
    await page.mouse.down();
    await pointAt(area(viewer, "Width"), 0.2);
    await page.mouse.up();
    await expect(viewer.plots.getByRole("button", { name: "Whole length" })).toBeVisible();
    await slider.press("Home");
    await expect.poll(async () => Math.round(await place(viewer))).toBe(10);

    await viewer.plots.getByRole("button", { name: "Road" }).click();
    await expect(caption(viewer, "Width")).toContainText("10.000 m");
    await viewer.plots.getByRole("button", { name: "Banking" }).click();
    await expect(caption(viewer, "Banking")).toHaveCount(0);
  });

  await test.step("the element tree is walked by keyboard, and follows the selection", async () => {
    await viewer.open("hill.xodr");
    const tree = (await viewer.openTab("Elements")).getByRole("tree");
    const rows = tree.getByRole("treeitem");
    await expect(rows).toContainText([/Roads\s+2/, /road:508\s+Hill Road/, "road:7", /Junctions\s+1/, /Signals\s+1/]);
    await page.keyboard.press("Tab");
    for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    await expect(rows.nth(2)).toContainText(/508\/0\/-1\s+driving/);
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expect(viewer.inspector.getByRole("heading")).toHaveText("508/0/-1");
    for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await expect(rows.nth(2)).toContainText("road:7");

    await viewer.search("signal 33");
    await expect(tree.getByRole("treeitem", { selected: true })).toContainText("signal:33");
  });

  await test.step("the summary has the header, the georeference, counts and lengths", async () => {
    await viewer.open("hill.xodr");
    const summary = await viewer.openTab("Map");
    await expect(summary).toContainText("OpenDRIVE 1.8");
    await expect(summary).toContainText("+proj=tmerc +lat_0=48 +lon_0=11");
    await expect(cell(summary, "vendor")).toHaveText("Acme & Sons");
    await expect(cell(summary, "roads")).toHaveText("2");
    // Two lanes of 100 m, the 1 m that one centre jumps aside, and 1.5 rad at a radius of 23 m.
    await expect(cell(summary, "All lanes")).toHaveText("0.235 km");
  });

  await test.step("a route over lanelets and a Vector Map lane are plotted too", async () => {
    await viewer.open("fork.osm");
    await viewer.press("r");
    for (const lane of ["101", "102"]) await viewer.select(lane);
    await viewer.page.getByRole("region", { name: "Route" }).getByRole("button", { name: "Plots" }).click();
    await expect(caption(viewer, "Speed limit")).toContainText("30 km/h");
    await viewer.plots.getByRole("slider").press("End");
    await expect(viewer.plots).toContainText("80.000 m 102, s 40.000 m");
    await expect(caption(viewer, "Width")).toContainText("8.000 m");

    await viewer.drop({
      "point.csv": "PID,B,L,H,Bx,Ly,ReF\n1,0,0,0,0,0,7\n2,0,0,2,0,40,7",
      "node.csv": "NID,PID\n1,1\n2,2",
      "dtlane.csv": "DID,Dist,PID,LW,RW\n1,0,1,1.5,1.5",
      "lane.csv": "LnID,DID,BLID,FLID,BNID,FNID,LimitVel\n5,1,0,0,1,2,40",
    });
    await expect(viewer.page).toHaveTitle("Vector Map · Roadlens");
    await viewer.search("5");
    await expect(caption(viewer, "Slope")).toContainText("5.00 %");
    await expect(caption(viewer, "Speed limit")).toContainText("40 km/h");
  });

  await test.step("every panel copes with a map that holds nothing", async () => {
    await viewer.open("ring.xodr");
    await viewer.press("p", "l", "b", "b");
    await viewer.drop({ "empty.xodr": fixture("empty.xodr") });
    await expect(page.getByText("This map has no lanes to draw.")).toBeVisible();
    await expect(viewer.plots).toContainText("Select a lane or a road");
    await expect(await viewer.openTab("Elements")).toHaveText("The map holds nothing.");
    await expect(cell(await viewer.openTab("Map"), "All lanes")).toHaveText("0.000 km");
    await viewer.search("1 2");
    await expect(page.getByRole("alert")).toHaveText("The map has no lanes.");
  });
});

test("every panel is accessible, in both themes", async ({ page, viewer }) => {
  for (const colorScheme of ["light", "dark"] as const) {
    await test.step(`axe finds no serious fault in any panel, ${colorScheme}`, async () => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width: 1100, height: 800 });
      await viewer.visit("?map=/maps/hill.xodr");
      await page
        .locator("road-lens")
        .evaluate((element: HTMLElementTagNameMap["road-lens"]) => element.route("508/0/-1", "7/0/-1"));
      await viewer.select("508/0/-1");
      await viewer.press("p", "l", "a");
      await expect(viewer.plots.getByRole("img")).toBeVisible();
      for (const [tab, text] of Object.entries({
        Elements: "road:7",
        Layers: "Theme",
        Findings: "error",
        Map: "All lanes",
      })) {
        await expect(await viewer.openTab(tab)).toContainText(text);
        expect(await seriousFaults(page)).toEqual([]);
      }
      await viewer.press("p", "s", "m", "Enter");
      await viewer.searchBox.fill("7");
      await expect(page.getByRole("list", { name: "Matches" })).toBeVisible();
      await expect(viewer.source.locator("mark").first()).toBeVisible();
      expect(await seriousFaults(page)).toEqual([]);
      for (const key of ["?", "k"]) {
        await viewer.press(key);
        await expect(page.getByRole("dialog")).toBeVisible();
        expect(await seriousFaults(page)).toEqual([]);
        await page.keyboard.press("Escape");
      }
      await viewer.press("m", "e");
      await viewer.select("508/0/-1");
      await page.getByRole("button", { name: "Edit its XML" }).click();
      await viewer.choose("Replay", "ROS 2");
      await expect(page.getByRole("region", { name: "ROS 2" })).toBeVisible();
      expect(await seriousFaults(page)).toEqual([]);
      await viewer.choose("Share", "Export");
      await expect(page.getByRole("dialog")).toBeVisible();
      expect(await seriousFaults(page)).toEqual([]);
    });
  }
});

test("the screen fits any window, and keeps its settings", async ({ page, viewer, newViewer }) => {
  await test.step("the help sheet names keys that work", async () => {
    await viewer.open("ring.xodr");
    await viewer.press("?");
    const key = await cell(page.getByRole("dialog", { name: "Shortcuts" }), "Measure").innerText();
    await page.keyboard.press("Escape");
    await expect(viewer.canvas).toBeFocused();
    await page.keyboard.press(key);
    await page.getByRole("button", { name: "Close the ruler" }).click();
    // The map has taken the focus from the button that went.
    await page.keyboard.press("1");
    await expect(page.getByRole("tree")).toBeVisible();
  });

  await test.step("panels never overlap, and a fit keeps clear of them", async () => {
    await viewer.open("hill.xodr");
    await viewer.press("t", "p", "a");
    await (await viewer.openTab("Elements")).getByText("road:508").click();
    await expect(viewer.plots.getByRole("img")).toBeVisible();
    await viewer.press("a");
    const road = (await viewer.picture()).find(highlight);
    const [side, inspector, plots] = [
      await boxOf(page.getByRole("tabpanel")),
      await boxOf(viewer.inspector),
      await boxOf(viewer.plots),
    ];
    expect(road.length).toBeGreaterThan(1000);
    expect(road.filter(({ x, y }) => x < side.x + side.width || x > inspector.x || y > plots.y)).toEqual([]);

    await viewer.press("a");
    for (const [width, height] of [
      [1000, 600],
      [730, 420],
      [400, 700],
    ] as const) {
      await page.setViewportSize({ width, height });
      // On a phone, the side panel takes the place of the plots.
      if (width === 400) await viewer.press("1");
      await expect(viewer.plots).toBeInViewport({ ratio: 1 });
      await expect(page.getByRole("navigation", { name: "Camera" })).toBeInViewport({ ratio: 1 });
      expect(await overlaps(panels(page))).toEqual([]);
    }
  });

  await test.step("on a phone the menus are behind one button", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    await page.setViewportSize({ width: 400, height: 700 });
    await viewer.visit("?map=/maps/hill.xodr");
    await expect(viewer.searchBox).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("tab")).toHaveCount(0);
    await page.getByRole("button", { name: "Panels and menus" }).click();
    await expect(await viewer.openTab("Map")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("group", { name: "Menus" })).toBeInViewport({ ratio: 1 });
    expect(await overlaps(panels(page))).toEqual([]);
  });

  await test.step("a link's settings do not become the reader's own", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    await viewer.visit("?map=/maps/ring.xodr#theme=dark");
    await expect(page.locator(".frame")).toContainClass("dark");
    await viewer.openTab("Layers");
    await viewer.visit("?map=/maps/fork.osm");
    await expect(page.getByRole("tabpanel", { name: "Layers" }).getByLabel("Theme")).toHaveValue("system");
  });

  await test.step("settings outlast a reload, and bad storage costs nothing", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    await viewer.visit("?map=/maps/ring.xodr");
    const layers = await viewer.openTab("Layers");
    await layers.getByLabel("Theme").selectOption("Dark");
    await viewer.press("l");
    await page.reload();
    await expect(page.locator(".label").getByText("1 East")).toBeVisible();
    await expect(layers.getByLabel("Theme")).toHaveValue("dark");
    expect((await viewer.picture()).image.data[1]).toBeLessThan(60);

    const odd = { tab: "layers", theme: "pink", labels: 7, channels: [null] };
    await page.evaluate(
      `localStorage.setItem("roadlens.settings", ${JSON.stringify(JSON.stringify({ version: 1, settings: odd }))})`,
    );
    await viewer.visit("?map=/maps/ring.xodr");
    await expect(page.locator(".frame")).toContainClass("system");
    await expect(layers).toBeVisible();

    await page.addInitScript(
      `Object.defineProperty(window, "localStorage", { get() { throw new Error("refused"); } })`,
    );
    await viewer.visit("?map=/maps/ring.xodr");
    await expect(await viewer.openTab("Map")).toContainText("All lanes");
  });
});
