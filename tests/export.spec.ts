import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { saved } from "./support/driving.ts";
import { test } from "./support/viewer.ts";

test("each export is the command's, for the whole map and for a selection", async ({ page, viewer }, info) => {
  const byCommand = (ending: string, ...options: string[]) => {
    const output = info.outputPath(`map.${ending}`);
    execFileSync("target/release/roadlens", ["export", "tests/maps/crossroads.xodr", "-o", output, ...options]);
    return readFileSync(output).toString("latin1");
  };
  await viewer.visit("?map=/maps/crossroads.xodr#selection=road:1");
  await expect(viewer.inspector).toBeVisible();
  await page.getByRole("button", { name: "Export" }).click();
  const dialog = page.getByRole("dialog", { name: "Export" });
  const button = (name: string) => dialog.getByRole("button", { name, exact: true });
  const exported = async () => (await saved(button("Export"))).toString("latin1");
  await button(".osm").click();
  expect(await exported()).toBe(byCommand("osm"));
  const projector = await saved(button("Save map_projector_info.yaml"));
  expect(projector.toString()).toBe(readFileSync(info.outputPath("map_projector_info.yaml"), "utf8"));
  await expect(dialog.getByRole("status")).toContainText("as if its origin were at 0, 0");

  await button("The selection").click();
  await dialog.getByLabel("Tolerance").fill("0.05");
  const options = ["--only", "road:1", "--tolerance", "0.05"];
  for (const ending of ["glb", "obj", "json"]) {
    await button(`.${ending}`).click();
    expect(await exported()).toBe(byCommand(ending, ...options));
  }

  await button(".geojson").click();
  await expect(dialog).toContainText("not georeferenced");
  await dialog.getByLabel("Latitude").fill("95, 11");
  await button("Export").click();
  await expect(dialog.getByRole("status")).toContainText("the origin must be a latitude and a longitude");
  await dialog.getByLabel("Latitude").fill("48.1 11.5");
  expect(await exported()).toBe(byCommand("geojson", ...options, "--origin", "48.1,11.5"));
});
