import { readFile } from "node:fs/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { saved, type } from "./support/driving.ts";
import { card, drag, edited, editLane, holdEdits, savedText, startEditing } from "./support/editing.ts";
import { cell, fixture, test, Viewer } from "./support/viewer.ts";

const [CROSSROADS, FORK] = [fixture("crossroads.xodr"), fixture("fork.osm")];
const limited = (limit: number) => FORK.replace('v="30"', `v="${String(limit)}"`);

async function savedByKey(page: Page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  return readFile(await download.path(), "utf8");
}

async function retype(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text);
}

test("lanes, XML and Lanelet2 points are edited and saved", async ({ page, viewer }) => {
  await test.step("the inspector sets a limit, a type and a marking, which can be undone and done again", async () => {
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

  await test.step("an element's XML is edited under the same camera, and what does not parse changes nothing", async () => {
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

  await test.step("a Lanelet2 point is dragged and snaps; a tag is edited; a light is attached", async () => {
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
    expect(await savedText(page)).toBe(
      FORK.replace('v="80"', 'v="85"').replace('role="left" ref="14"/>', `$&${member}`),
    );
  });
});

test("edits are made in haste, with no Enter and no waiting for the one before", async ({ page, viewer }) => {
  await test.step("an edit is kept when the selection or the map is changed while it loads", async () => {
    await viewer.visitEmpty();
    await viewer.dropFromAbove("fork.osm");
    await editLane(viewer, "101");
    const release = await holdEdits(page);
    await retype(page, "speed_limit", "45");
    await viewer.links("Successors").first().click();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("102");
    await viewer.press("[");
    await release();
    await expect(page.getByText("Applying the edit")).toBeHidden();
    await expect(page).toHaveTitle(/^empty/);
    await viewer.press("]");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("102");
    expect(await savedText(page)).toBe(limited(45));
  });

  await test.step("edits wait their turn, and the field that is typed in keeps its text and the focus", async () => {
    const fields = await startEditing(viewer, "fork.osm", FORK, "101");
    const release = await holdEdits(page);
    await retype(page, "speed_limit", "45");
    await fields.getByLabel("Lane type").selectOption("highway");
    await fields.getByRole("button", { name: "Disconnect 103" }).dblclick();
    await fields.getByLabel("New key").fill("location");
    await retype(page, "New value", "non");
    await release();
    await expect(viewer.links("Successors")).toHaveText(["102"]);
    await page.keyboard.type("urban");
    await expect(fields.getByLabel("New value")).toHaveValue("nonurban");
    await expect(page.getByRole("alert")).toBeHidden();
    const lanelet = /<relation id="101">.*?<\/relation>/s.exec(await savedByKey(page))?.[0];
    for (const tag of ['"speed_limit" v="45"', '"subtype" v="highway"', '"location" v="nonurban"'])
      expect(lanelet).toContain(tag);
  });

  await test.step("Save takes what is typed, by key or click, in edit mode or after it", async () => {
    await startEditing(viewer, "fork.osm", FORK, "101");
    await retype(page, "speed_limit", "45");
    await expect(card(page).getByRole("status")).toHaveText("Unsaved edits");
    expect(await savedByKey(page)).toBe(limited(45));
    await retype(page, "speed_limit", "50");
    expect(await savedText(page)).toBe(limited(50));
    await retype(page, "Speed limit, km/h", "fast");
    await page.keyboard.press("Control+s");
    await expect(page.getByRole("alert")).toContainText(/a speed limit is above 0.*The map was not saved/);
    await retype(page, "speed_limit", "60");
    await expect(page.getByRole("alert")).toBeHidden();
    await page.getByRole("button", { name: "Stop editing" }).click();
    expect(await savedByKey(page)).toBe(limited(60));
  });

  await test.step("XML that is being typed takes in a field that is edited meanwhile", async () => {
    const fields = await startEditing(viewer, "crossroads.xodr", CROSSROADS, "1/0/-1");
    await fields.getByRole("button", { name: "Edit its XML" }).click();
    const text = page.getByRole("textbox", { name: "XML of the element" });
    await text.fill(/<lane id="-1".*?<\/lane>/s.exec(CROSSROADS)?.[0].replace('a="4"', 'a="6"') ?? "");
    const release = await holdEdits(page);
    await fields.getByLabel("Lane type").selectOption("bus");
    await page.getByRole("button", { name: "Apply" }).dblclick();
    await release();
    await expect(viewer.value("Width")).toHaveText("6.000 m");
    await expect(viewer.value("Lane")).toHaveText("-1 · bus");
    await text.fill((await text.innerText()).replace('a="6"', 'a="5"'));
    expect(await savedByKey(page)).toBe(CROSSROADS.replace('a="4"', 'a="5"').replace('type="driving"', 'type="bus"'));
  });

  await test.step("a field of the drive keeps the focus through an edit, and the drive its time", async () => {
    await startEditing(viewer, "fork.osm", FORK, "101");
    const tab = await viewer.openTab("Drive");
    await expect(viewer.car).toBeVisible();
    await viewer.press(".");
    await expect(cell(tab, "Time")).toHaveText("0.05 s");
    const release = await holdEdits(page);
    await retype(page, "speed_limit", "45");
    await retype(page, "Seed", "1");
    await edited(viewer, release);
    await page.keyboard.type("2");
    await expect(tab.getByLabel("Seed")).toHaveValue("12");
    await expect(cell(tab, "Time")).toHaveText("0.05 s");
  });

  await test.step("a link that is asked for while an edit loads has that edit", async () => {
    await startEditing(viewer, "fork.osm", FORK, "101");
    const release = await holdEdits(page);
    await retype(page, "speed_limit", "45");
    await viewer.choose("Share", "Link");
    await expect(page.getByText("Making the link")).toBeVisible();
    await release();
    const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    expect(gunzipSync(Buffer.from(link.split(".").at(-1) ?? "", "base64url")).toString()).toContain(limited(45));
  });
});

test("edits are not lost", async ({ page, context, viewer, newViewer }) => {
  await test.step("the edits of a tab that has crashed are offered at the next visit, until they are saved", async () => {
    await viewer.visitEmpty();
    await viewer.dropFromAbove("fork.osm");
    const fields = await editLane(viewer, "101");
    await retype(page, "speed_limit", "45");
    await edited(viewer, () => fields.getByRole("button", { name: "Edit its XML" }).click());
    const xml = /<relation id="101">.*?<\/relation>/s.exec(limited(45))?.[0] ?? "";
    await page.getByRole("textbox", { name: "XML of the element" }).fill(xml.replace("road", "highway"));
    await expect(card(page)).toHaveAttribute("aria-busy", "false");

    const next = new Viewer(await context.newPage(), viewer.address);
    const offer = next.page.getByRole("region", { name: "Drafts" });
    await next.visitEmpty();
    await expect(offer).toBeHidden();
    await page.close();
    const isClaimed = async () => (await navigator.locks.query()).held?.some(({ name }) => name?.includes("-draft-"));
    await expect.poll(() => next.page.evaluate(isClaimed)).toBe(false);
    await next.page.reload();
    await expect(offer).toContainText("fork.osm has unsaved edits");
    await offer.getByRole("button", { name: "Restore" }).click();
    await expect(next.value("Speed limit")).toContainText("45 km/h");
    await expect(card(next.page).getByRole("status")).toHaveText("Unsaved edits");
    expect(await savedText(next.page)).toBe(limited(45).replace(xml, xml.replace("road", "highway")));
    const stored = `new Promise((done) => (indexedDB.open("roadlens-drafts").onsuccess = ({ target: { result } }) =>
    (result.transaction("drafts").objectStore("drafts").count().onsuccess = ({ target }) => done(target.result))))`;
    await expect.poll(() => next.page.evaluate(stored)).toBe(0);
  });

  await test.step("XML that has not been applied is not lost without a word", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const fields = await startEditing(viewer, "fork.osm", FORK, "102");
    await fields.getByRole("button", { name: "Edit its XML" }).click();
    await page.getByRole("textbox", { name: "XML of the element" }).fill("<relation");
    const asked = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    expect((await asked).type()).toBe("beforeunload");
    await (await asked).dismiss();
  });

  await test.step("a packed map is saved as it came; unsaved edits are not lost without a word", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
    const packed = gzipSync(FORK);
    await viewer.visitEmpty();
    await viewer.drop({ "fork.osm.gz": packed });
    await expect(page).toHaveTitle(/fork/);
    await viewer.choose("Edit");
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

  await test.step("a dropped file is written in place, and a change on disk is not written over unasked", async () => {
    const viewer = await newViewer();
    const { page } = viewer;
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
});
