import { expect } from "@playwright/test";
import { middle, warningMarker } from "./support/picture.ts";
import { fixture, test, type Viewer } from "./support/viewer.ts";

/** The western half's lane is 0.2 m narrower, and its speed has a decimal comma. */
function faultyRing() {
  const [east = "", west = ""] = fixture("ring.xodr").split('name="West"');
  return `${east}name="West"${west.replace('a="8"', 'a="7.8"').replace('max="30"', 'max="30,5"')}`;
}

async function openPanel(viewer: Viewer, text = faultyRing()) {
  await viewer.openFromAbove("ring.xodr", text);
  // A fit that is not yet drawn would make room for the panel.
  await viewer.picture();
  await viewer.openTab("Findings");
}

test("findings are filtered, and lead to their lanes and their source", async ({ page, viewer }) => {
  await test.step("a sound map has no findings", async () => {
    await viewer.open("ring.xodr");
    await expect(page.getByRole("tab", { name: "No findings" })).toBeVisible();
    await expect(await viewer.openTab("Findings")).toHaveText("No findings");
  });

  await test.step("repeats fold into one row, and rows are filtered", async () => {
    await openPanel(viewer);
    const row = (name: string) => viewer.findings.getByRole("listitem").filter({ hasText: name });
    await expect(row("width")).toHaveText(/\b2\s*$/);
    await viewer.findings.getByRole("searchbox").fill("comma");
    await expect(viewer.findings.getByRole("listitem")).toHaveText([/Decimal comma\s+1/]);
    await viewer.findings.getByRole("button", { name: /\d warnings/ }).click();
    await expect(viewer.findings).toContainText("Nothing passes the filters");
  });

  await test.step("the filter takes words in any order and ids whole, and a click inspects the finding's place", async () => {
    // Both halves' widths are 0.01 (s - 30)² - 1.
    const dented = fixture("ring.xodr").replaceAll('a="8" b="0" c="0"', 'a="8" b="-0.6" c="0.01"');
    await openPanel(viewer, dented.replace(/(?<=(<road [^>]*id|elementId)=")2"/g, '21"'));
    const group = viewer.findings.getByRole("button", { name: /Negative lane width/ });
    for (const [text, count] of Object.entries({ "negative width": 2, "width 21/0/-1": 1, "1/0/-1": 1 })) {
      await viewer.findings.getByRole("searchbox").fill(text);
      await expect(group).toHaveText(new RegExp(`width\\s+${String(count)}\\s*$`));
    }
    await group.click();
    await viewer.findings.getByText("the width of lane -1 falls to").click();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("1/0/-1");
    await expect(viewer.value("s")).toHaveText("30.000 m");
  });

  await test.step("a click on a finding flies there, selects its lane and shows its line", async () => {
    await openPanel(viewer, fixture("ring.xodr").replace(/a="8"(?![^]*a="8")/, 'a="8,0"'));
    await viewer.findings.getByRole("button", { name: "Decimal comma" }).click();
    await viewer.findings.getByRole("button", { name: "line 41:13" }).click();
    await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
    await expect(viewer.source.locator("mark")).toHaveText('<width sOffset="0" a="8,0" b="0" c="0" d="0"/>');
    await viewer.picture();
    await viewer.press("Escape");
    await expect(viewer.inspector).toBeHidden();
    // Before the flight, the middle of the picture is the empty inside of the ring.
    await viewer.press("Enter");
    await expect(viewer.inspector.getByRole("heading")).toHaveText("2/0/-1");
  });

  await test.step("a finding has a marker on the map, which can be clicked", async () => {
    await openPanel(viewer, fixture("ring.xodr").replace('a="8"', 'a="8,0"'));
    await expect(viewer.findings.getByRole("button", { name: "Decimal comma" })).toBeVisible();
    // The record starts due south of the ring's centre, and the marker's head stands above its tip.
    const start = { x: 500, y: 300 + (await viewer.eastOfCentre()).x - 500 };
    const marker = middle((await viewer.picture()).find(warningMarker));
    expect(Math.hypot(marker.x - start.x, marker.y - start.y)).toBeLessThan(25);
    await page.mouse.click(marker.x, marker.y);
    await expect(viewer.source.locator("mark")).toContainText('a="8,0"');
  });

  await test.step("the source follows the selection, in a long file of one line too", async () => {
    const filler = '<userData code="a"/>'.repeat(20_000);
    await viewer.openFromAbove(
      "line.xodr",
      fixture("ring.xodr")
        .replace(/\s*\n\s*/g, "")
        .replaceAll("<planView>", `${filler}<planView>`),
    );
    await viewer.press("s");
    await viewer.select("2/0/-1");
    await expect(viewer.source.locator("mark").first()).toHaveText('<lane id="-1" type="driving">');
    await expect(viewer.source.getByRole("button", { name: "Later" })).toBeDisabled();
    await viewer.source.getByRole("button", { name: "Earlier" }).click();
    await expect(viewer.source.getByRole("button", { name: "Later" })).toBeEnabled();
    await expect(viewer.source.locator("mark")).toHaveCount(0);
  });

  await test.step("ids and names that are HTML are shown as text", async () => {
    const markup = "<img src=x onerror=alert(1)><i>";
    const escaped = markup.replaceAll("<", "&lt;");
    await viewer.openFromAbove(
      "<i>.xodr",
      fixture("ring.xodr").replace(/Ring|East|yellow|(?<=road id="|elementId=")1/g, escaped),
    );
    await viewer.select(`${markup}/0/-1`);
    await expect(viewer.inspector.getByRole("heading")).toHaveText(`${markup}/0/-1`);
    await expect(viewer.value("Road")).toHaveText(`${markup} · ${markup}`);
    await viewer.openTab("Findings");
    await viewer.findings.getByRole("button", { name: "Unknown value" }).click();
    await viewer.findings
      .getByRole("button", { name: `color="${markup}"` })
      .first()
      .click();
    await expect(viewer.source).toContainText(`color="${escaped}"`);
    await expect(page.locator("i, img[src=x]")).toHaveCount(0);
  });
});
