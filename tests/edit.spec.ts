import { gzipSync } from "node:zlib";
import { expect, type Locator } from "@playwright/test";
import { saved, type } from "./support/driving.ts";
import { card, edited, savedText, startEditing } from "./support/editing.ts";
import { fixture, middleOf, test } from "./support/viewer.ts";

const [CROSSROADS, FORK] = [fixture("crossroads.xodr"), fixture("fork.osm")];

/** Leaves the button down. */
async function drag(handle: Locator, x: number, y: number) {
  const [from, { mouse }] = [await middleOf(handle), handle.page()];
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(from.x + x, from.y + y, { steps: 3 });
}

test("a broken link is repaired by dragging, and only that link changes in the file @both", async ({
  page,
  viewer,
}) => {
  const [ahead, back] = ['<successor id="-1"/>', '<predecessor id="-1"/>'];
  const whole = CROSSROADS.replace(
    `<link>${ahead}`,
    `<link>\n              ${ahead}\n              <!-- à revoir -->\n            `,
  )
    .replace(`<link>${ahead}`, `<link>${back}${ahead}`)
    .replace(
      '<successor elementType="road" elementId="3"',
      '<predecessor elementType="road" elementId="1" contactPoint="end"/>$&',
    )
    .replaceAll("\n", "\r\n");
  const broken = whole.replace(/\s+<successor id="-1"\/>/, "").replace(back, "");
  await startEditing(viewer, "broken.xodr", broken, "1/0/-1");
  await page.evaluate(`document.querySelector("road-lens").route("1/0/-1", "3/0/-1")`);
  const route = page.getByRole("region", { name: "Route" });
  await expect(route).toContainText("No route");
  const findings = await viewer.openTab("Findings");
  await expect(findings).toContainText(/2 warnings.*Dead end/s);
  await viewer.searchFromAbove("-8, 0");

  await drag(page.getByTitle("Drag the end"), 3.5 * (await viewer.pixelsPerMetre()), 0);
  await expect(page.getByText("Connect to 2/0/-1")).toBeVisible();
  await edited(viewer, () => page.mouse.up());
  await expect(route).toContainText("70.0 m over 3 lanes");
  await expect(findings).toContainText("1 warning");
  await expect(findings).not.toContainText("Dead end");
  await expect(card(page).getByRole("status")).toHaveText("Unsaved edits");
  expect(await savedText(page)).toBe(whole);
  await expect(card(page).getByRole("status")).toHaveText("Nothing to save");
});

test("the inspector sets a limit, a type and a marking, which can be undone and done again", async ({
  page,
  viewer,
}) => {
  const fields = await startEditing(viewer, "crossroads.xodr", CROSSROADS, "1/0/-1");
  expect(await savedText(page)).toBe(CROSSROADS);
  await edited(viewer, () => type(fields.getByLabel("Speed limit"), 70));
  await expect(viewer.value("Speed limit")).toHaveText(/^70 km\/h, from the lane's <speed>, line \d+$/);
  await edited(viewer, () => fields.getByLabel("Right marking").selectOption("Solid, yellow"));
  await expect(fields.getByLabel("Right marking")).toHaveValue("solidYellow");
  await edited(viewer, () => fields.getByLabel("Lane type").selectOption("bus"));
  await expect(viewer.value("Lane")).toHaveText("-1 · bus");
  const all = await savedText(page);
  for (const key of ["Control+z", "Control+z", "Control+z"]) await edited(viewer, () => viewer.press(key));
  await expect(card(page).getByRole("button", { name: "Undo" })).toBeDisabled();
  expect(await savedText(page)).toBe(CROSSROADS);
  for (let step = 0; step < 3; step++)
    await edited(viewer, () => card(page).getByRole("button", { name: "Redo" }).click());
  expect(await savedText(page)).toBe(all);
});

test("an element's XML is edited under the same camera, and what does not parse changes nothing", async ({
  page,
  viewer,
}) => {
  const fields = await startEditing(viewer, "crossroads.xodr", CROSSROADS, "1/0/-1");
  await viewer.press("+");
  await fields.getByRole("button", { name: "Edit its XML" }).click();
  const text = page.getByRole("textbox", { name: "XML of the element" });
  const wider = /<lane id="-1".*?<\/lane>/s.exec(CROSSROADS)?.[0].replace('a="4"', 'a="6"') ?? "";
  await viewer.picture();
  const scale = await viewer.pixelsPerMetre();
  await text.fill(wider.replace("</link>", ""));
  await text.press("Control+Enter");
  await expect(page.getByRole("alert")).toContainText(
    "Nothing was changed: line 4, column 11: the XML is not well formed",
  );
  await expect(card(page).getByRole("button", { name: "Undo" })).toBeDisabled();
  await text.fill(wider);
  await edited(viewer, () => page.getByRole("button", { name: "Apply" }).click());
  await expect(viewer.value("Width")).toHaveText("6.000 m");
  expect(await viewer.pixelsPerMetre()).toBe(scale);
  expect(await savedText(page)).toBe(CROSSROADS.replace('a="4"', 'a="6"'));
});

test("XML that has not been applied is not lost without a word", async ({ page, viewer }) => {
  const fields = await startEditing(viewer, "fork.osm", FORK, "102");
  await fields.getByRole("button", { name: "Edit its XML" }).click();
  await page.getByRole("textbox", { name: "XML of the element" }).fill("<relation");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
});

test("a Lanelet2 point is dragged and snaps; a tag is edited; a light is attached", async ({ page, viewer }) => {
  const fields = await startEditing(viewer, "fork.osm", FORK, "102");
  await viewer.searchFromAbove("78, 0");
  const scale = await viewer.pixelsPerMetre();
  await drag(page.getByTitle("Drag to move the point").first(), 5 * scale - 4, 3);
  await expect(page.getByText("5.00 m, snapped")).toBeVisible();
  await edited(viewer, () => page.mouse.up());
  await fields.getByLabel("New key").fill("name");
  await fields.getByLabel("New value").fill('<b>"High" & Dry</b>');
  await edited(viewer, () => fields.getByLabel("New value").press("Enter"));
  await expect(viewer.value("name")).toHaveText('<b>"High" & Dry</b>');
  await edited(viewer, () => fields.getByRole("button", { name: "Remove name" }).click());
  await fields.getByRole("button", { name: "Attach a light" }).click();
  await edited(viewer, () => viewer.select("way:20"));
  await expect(viewer.inspector.getByRole("heading")).toHaveText("102");
  await expect(viewer.links("Under traffic_light")).toHaveText(["signal:200"]);
  const member = '\n    <member type="relation" role="regulatory_element" ref="200"/>';
  expect(await savedText(page)).toBe(FORK.replace('v="80"', 'v="85"').replace('role="left" ref="14"/>', `$&${member}`));
});

test("a packed map is saved as it came; unsaved edits are not lost without a word", async ({ page, viewer }) => {
  const packed = gzipSync(FORK);
  await viewer.visitEmpty();
  await viewer.drop({ "fork.osm.gz": packed });
  await expect(page).toHaveTitle(/fork/);
  await page.getByRole("button", { name: "Edit" }).click();
  expect(await saved(card(page).getByRole("button", { name: "Save" }))).toEqual(packed);
  await viewer.select("101");
  await edited(viewer, () => viewer.inspector.getByRole("button", { name: "Disconnect 103" }).click());
  await expect(viewer.links("Successors")).toHaveText(["102"]);
  const asked: string[] = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    void dialog.dismiss();
  });
  await page.getByRole("button", { name: "Switch from" }).click();
  await page.getByRole("button", { name: "Close fork.osm" }).click();
  await page.close({ runBeforeUnload: true });
  await expect.poll(() => asked).toEqual(["confirm", "beforeunload"]);
  await expect(page).toHaveTitle("fork.osm · Roadlens");
});

test("a dropped file is written in place, and a change on disk is not written over unasked", async ({
  page,
  viewer,
}) => {
  await viewer.visitEmpty();
  // A file of the page's own file system has a real handle, and needs no prompt.
  const disk = await page.evaluateHandle(async () => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle("fork.osm", { create: true });
    DataTransferItem.prototype.getAsFileSystemHandle = () => Promise.resolve(handle);
    const write = async (text: string) => new Blob([text]).stream().pipeTo(await handle.createWritable());
    return { write, read: async () => (await handle.getFile()).text(), file: () => handle.getFile() };
  });
  const dataTransfer = await disk.evaluateHandle(async ({ write, file }, text) => {
    await write(text);
    const transfer = new DataTransfer();
    transfer.items.add(await file());
    return transfer;
  }, FORK);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(page).toHaveTitle(/fork/);
  await viewer.press("e");
  await viewer.select("101");
  await edited(viewer, () => type(viewer.inspector.getByLabel("Speed limit"), 50));
  await viewer.press("Control+s");
  await expect(card(page).getByRole("status")).toHaveText("Nothing to save");
  expect(await disk.evaluate(({ read }) => read())).toBe(FORK.replace('v="30"', 'v="50"'));

  await edited(viewer, () => viewer.press("Control+z"));
  await expect(viewer.value("Speed limit")).toHaveText(/^30 km\/h, from its speed_limit tag/);
  await disk.evaluate(({ write }) => write("somebody else's"));
  const asked = page.waitForEvent("dialog").then(async (dialog) => dialog.dismiss().then(() => dialog.message()));
  await card(page).getByRole("button", { name: "Save over the file" }).click();
  expect(await asked).toContain("has changed on disk");
  expect(await disk.evaluate(({ read }) => read())).toBe("somebody else's");
  await expect(card(page).getByRole("status")).toHaveText("Unsaved edits");
});
