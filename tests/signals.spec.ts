import { expect } from "@playwright/test";
import { litGreen, litRed, setLight } from "./support/driving.ts";
import { black, highlight, leaves, near, paint, yellow } from "./support/picture.ts";
import { about, Sight } from "./support/sight.ts";
import {
  expectOctagon,
  expectRing,
  expectStop,
  expectTriangleOnItsPoint,
  expectYield,
  face,
  read,
  white,
} from "./support/signs.ts";
import { cell, test } from "./support/viewer.ts";

test("signs, lights, objects and rules are drawn and inspected", async ({ page, viewer }) => {
  await test.step("signs of China have their shapes and characters", async () => {
    await viewer.open("signs.xodr");
    const sight = await face(viewer, 30);
    // 停 is as high as it is wide, unlike STOP, and its 口 is closed.
    expectOctagon(sight, 28.8);
    const character = sight.edges(white, [28.85, 10, [1.1, 1.9]]);
    expect([character[0], character.at(-1)]).toEqual(about([1.25, 1.75], 0.05));
    expect(read(sight, white, 28.8, 0.31, [1.19, 1.81])).toContain(1);
    // 让 is a dot, the hook below it and 上.
    expectTriangleOnItsPoint(sight, 30);
    expect(read(sight, black, 30, 0.2, [1.5, 1.9])).toEqual([0, 0, 0]);
    expectRing(sight, 31.2);
    expect(read(sight, black, 31.2, 0.4, [1.25, 1.75])).toEqual([0, 0, 1]);
    await sight.expectName([28.8, 10, 1.5], "signal:cn-stop");
  });

  await test.step("a light has three lamps, of which one is lit", async () => {
    await viewer.open("signs.xodr");
    const lamps = Object.entries({ green: litGreen, amber: yellow, red: litRed });
    for (const [index, [held]] of lamps.entries()) {
      await setLight(page, "light", held);
      const [sight, middle] = [await face(viewer, 50), 1.2 + 0.4 * index];
      for (const [name, lamp] of lamps) {
        // The front of the head is about 0.15 m before its pole.
        const edges = sight.edges(lamp, [49, 9.85, [0.9, 2.3]]);
        expect(edges).toEqual(about(name === held ? [middle - 0.18, middle + 0.18] : [], 0.04));
      }
    }
  });

  await test.step("a light has its housing, and an unknown sign shows its code", async () => {
    await viewer.open("signs.xodr");
    const sight = await face(viewer, 50);
    expect(sight.edges(black, [[48.5, 49.15], 9.85, 1.4])).toEqual(about([48.8], 0.03));
    await sight.expectName([49, 9.85, 1.6], "signal:light");

    expect(sight.edges(near([47, 95, 158]), [[49.3, 51.8], 10, 1.1])).toEqual(about([49.5, 51.5], 0.03));
    // 1020-38
    expect(read(sight, white, 50.5, 0.95, [1.1, 1.9])).toEqual([0, 1, 0, 1, 0, 0, 2]);
    await sight.expectName([50.5, 10, 1.5], "signal:unknown");
  });

  await test.step("the inspector gives each rule with its source, and leads to the sign", async () => {
    await viewer.open("rules.xodr");
    await viewer.select("1/0/-1");
    await expect(viewer.value("Open to")).toHaveText("motor vehicles, bicycles, from the lane's type");
    await expect(viewer.value("Traffic")).toHaveText("with s, by its side, in right-hand traffic");
    await expect(viewer.value("For trucks")).toHaveText("20 km/h, from sign 10");
    await expect(viewer.value("Speed limit")).toHaveText("30 km/h, from sign 9");
    await viewer.follow("Speed limit", "from sign 9", "signal:9");
    await viewer.select("1/0/-2");
    await expect(viewer.value("Open to")).toHaveText("buses, from <access>, line 14");
    await viewer.select("1/0/1");
    await expect(viewer.value("Speed limit")).toHaveText("100 km/h, from the road's <speed>, line 5");
  });

  await test.step("validity, references and controllers light up their lanes and lead to them", async () => {
    await viewer.open("lights.xodr");
    const sight = await Sight.of(viewer, [10, 4]);
    const lanes = { "1/0/-2": -4.5, "1/0/-1": -1.5, "1/0/1": 1.5, "2/0/-1": 10.5, "2/0/1": 13.5 };
    const expectGoverned = async (names: string[]) => {
      await expect(viewer.links("Governs")).toHaveText(names);
      const now = await sight.again();
      expect(Object.entries(lanes).flatMap(([name, y]) => (now.shows(highlight, [12, y]) ? [name] : []))).toEqual(
        names,
      );
    };
    await sight.click([8, -7]);
    await expectGoverned(["1/0/-2", "2/0/1"]);
    await viewer.follow("Controller", "controller:phase");
    await expectGoverned(["1/0/-2", "1/0/1", "2/0/1"]);
    await viewer.follow("Governs", "2/0/1");
    await expect(viewer.inspector.getByRole("button", { name: "signal:light" })).toBeVisible();
  });

  await test.step("a cross path, a virtual junction and a crossing lead to their roads", async () => {
    await viewer.open("junctions.xodr");
    const sight = await Sight.of(viewer, [34, 1, 2]);

    await sight.click([11, 2]);
    await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
    await expect(viewer.value("z")).toHaveText("2.000 m");
    await expect(viewer.links("Crosses from")).toHaveText(["1/0/-2"]);
    await expect(viewer.links("Crosses to")).toHaveText(["1/0/2"]);
    await viewer.press("Escape");

    await sight.click([26, -8]);
    await viewer.follow("Meets at s 18", "1/0/-1");
    await viewer.follow("Branch at s 18", "3/0/-1");
    await viewer.follow("Junction", "8", "junction:8");
    await expect(viewer.links("Lies on")).toHaveText(["road:1"]);

    await page.mouse.move(0, 0);
    await viewer.select("junction:9");
    await expect(viewer.links("Lies on")).toHaveText(["road:1", "road:4"]);
  });

  await test.step("objects, paint and signs are named under the pointer, and a sign leads to its lane", async () => {
    await viewer.open("street.xodr");
    const pixel = await viewer.flyAbove("42 -2");
    await viewer.press("Escape");

    const places = [
      ["object:trees", 8, 13],
      ["object:house", -2, -10],
      ["object:zebra", 10, 0],
      ["object:arrow", -2, 0],
      ["signal:line", 6.5, 0],
      ["signal:stop", 6, -3],
      ["marking:1/0/0", 0, 2.3],
    ] as const;
    for (const [name, east, north] of places) {
      await page.mouse.move(...pixel(east, north));
      await expect(viewer.inspector.getByRole("heading")).toHaveText(name);
    }
    await page.mouse.click(...pixel(6, -3));
    await viewer.value("Governs").getByRole("button", { name: "1/0/-1" }).click();
    await expect(viewer.value("Width")).toHaveText("4.000 m");
  });

  await test.step("objects have a layer of their own, and what is not drawn is listed", async () => {
    await viewer.open("street.xodr");
    await viewer.press("t", "f");
    const layers = await viewer.openTab("Layers");
    await layers.getByRole("checkbox", { name: "Lanes", exact: true }).uncheck();
    const withTrees = (await viewer.picture()).find(leaves).length;
    await layers.getByRole("checkbox", { name: "Objects" }).uncheck();
    expect([withTrees > 300, (await viewer.picture()).find(leaves).length]).toEqual([true, 0]);
    await expect(cell(await viewer.openTab("Map"), "<CRG> in <surface>")).toHaveText("1");
  });

  await test.step("Lanelet2 signs have the faces of their codes, and lead to their lanelets", async () => {
    await viewer.open("symbols.osm");
    const sight = await face(viewer, 20);
    expectStop(sight, 18.8);
    expectYield(sight, 20);
    expectRing(sight, 21.2);
    expect(read(sight, black, 21.2, 0.4, [1.25, 1.75])).toEqual([2, 1]);
    await sight.click([21.2, 10, 1.5]);
    await expect(viewer.value("Type")).toHaveText("traffic_sign de274-80");
    await viewer.follow("Governs", "201");
    await expect(viewer.value("Speed limit")).toHaveText(/^80 km\/h,\s+from regulatory element/);
  });

  await test.step("arrows and speeds are painted from their first node to their second", async () => {
    await viewer.open("symbols.osm");
    const sight = await Sight.of(viewer, [0, 6], { zoom: 3 });
    /** Returns the west and east ends of the paint on a line across an arrow. */
    const across = (x: number, y: number) => {
      const edges = sight.edges(paint, [[x - 0.9, x + 0.9], y]);
      return { west: edges[0] ?? NaN, east: edges.at(-1) ?? NaN };
    };
    const width = (x: number, y: number) => across(x, y).east - across(x, y).west;

    // A head is wider than a shaft, and is at the second node.
    for (const [x, tail, head] of [
      [-4, 4.4, 6.6],
      [0, 6.6, 4.4],
    ] as const) {
      expect(sight.edges(paint, [x, [2, 9]])).toEqual(about([3, 8], 0.25));
      expect(width(x, head)).toBeGreaterThan(2 * width(x, tail));
    }
    const [leftShaft, rightShaft] = [across(-6, 3.5), across(-2, 3.5)];
    expect(across(-6, 7.4).west).toBeLessThan(leftShaft.west - 0.5);
    expect(across(-6, 7.4).east).toBeLessThan(leftShaft.west);
    expect(across(-2, 5.1).east).toBeGreaterThan(rightShaft.east + 0.5);
    expect(width(-2, 6.6)).toBeGreaterThan(2 * width(-2, 3.5));
    await sight.expectName([-4, 5], "way:112");

    // 30, as a driver reads it.
    expect(sight.holesOfLetters(paint, [1.2, 2.5], [3.8, 7.5])).toEqual([0, 1]);
    expect(sight.edges(paint, [3, [2, 9]]).filter((_, index) => index % 3 === 0)).toEqual(about([3, 7], 0.05));
    await sight.expectName([2.5, 5], "way:115");
    await expect(viewer.value("Type")).toHaveText("symbol 30");

    // More than two nodes are an outline.
    expect(sight.edges(paint, [[4.5, 7.5], 5.5])).toEqual(about([5.44, 5.56, 6.44, 6.56], 0.04));
  });
});
