// Edits at a person's pace: no Enter, and no waiting for the edit before.

import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { card, edited, holdLoads, savedText, startEditing } from "./support/editing.ts";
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

test("edits wait their turn, and the field that is typed in keeps its text and the focus", async ({ page, viewer }) => {
  const fields = await startEditing(viewer, "fork.osm", FORK, "101");
  const release = await holdLoads(page);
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

test("Save takes what is typed, by key or click, in edit mode or after it", async ({ page, viewer }) => {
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

test("an edit is kept when the selection or the map is changed while it loads", async ({ page, viewer }) => {
  await startEditing(viewer, "fork.osm", FORK, "101");
  const release = await holdLoads(page);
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

test("XML that is being typed takes in a field that is edited meanwhile", async ({ page, viewer }) => {
  const fields = await startEditing(viewer, "crossroads.xodr", CROSSROADS, "1/0/-1");
  await fields.getByRole("button", { name: "Edit its XML" }).click();
  const text = page.getByRole("textbox", { name: "XML of the element" });
  await text.fill(/<lane id="-1".*?<\/lane>/s.exec(CROSSROADS)?.[0].replace('a="4"', 'a="6"') ?? "");
  const release = await holdLoads(page);
  await fields.getByLabel("Lane type").selectOption("bus");
  await page.getByRole("button", { name: "Apply" }).dblclick();
  await release();
  await expect(viewer.value("Width")).toHaveText("6.000 m");
  await expect(viewer.value("Lane")).toHaveText("-1 · bus");
  await text.fill((await text.innerText()).replace('a="6"', 'a="5"'));
  expect(await savedByKey(page)).toBe(CROSSROADS.replace('a="4"', 'a="5"').replace('type="driving"', 'type="bus"'));
});

test("the edits of a tab that has crashed are offered at the next visit, until they are saved", async ({
  page,
  context,
  viewer,
}) => {
  const fields = await startEditing(viewer, "fork.osm", FORK, "101");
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

test("a field of the drive keeps the focus through an edit, and the drive its time", async ({ page, viewer }) => {
  await startEditing(viewer, "fork.osm", FORK, "101");
  const tab = await viewer.openTab("Drive");
  await expect(viewer.car).toBeVisible();
  await viewer.press(".");
  await expect(cell(tab, "Time")).toHaveText("0.05 s");
  const release = await holdLoads(page);
  await retype(page, "speed_limit", "45");
  await retype(page, "Seed", "1");
  await edited(viewer, release);
  await page.keyboard.type("2");
  await expect(tab.getByLabel("Seed")).toHaveValue("12");
  await expect(cell(tab, "Time")).toHaveText("0.05 s");
});

test("a link that is asked for while an edit loads has that edit", async ({ page, viewer }) => {
  await startEditing(viewer, "fork.osm", FORK, "101");
  const release = await holdLoads(page);
  await retype(page, "speed_limit", "45");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByText("Making the link")).toBeVisible();
  await release();
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  expect(gunzipSync(Buffer.from(link.split(".").at(-1) ?? "", "base64url")).toString()).toContain(limited(45));
});
