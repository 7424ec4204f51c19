// The widget in a real JupyterLab. scripts/test-jupyter runs it.

import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { requests } from "../support/hosts.ts";
import { middleOf, Viewer } from "../support/viewer.ts";

const CELLS = [
  `import ipywidgets, pandas as pd, roadlens
town = roadlens.open("sample-town.xodr")
view = town.show(pd.read_csv("sample-drive.csv"), selection="12/0/-1", time=25)
label = ipywidgets.Label()
view.observe(lambda change: setattr(label, "value", f"Python has {change.new}"), "selection")
display(view, label)`,
  'view.selection = "11/2/-1"',
  'view.close()\ntown.show(view="top", selection="road:12")',
];

const token = randomUUID();
let [folder, address] = ["", ""];
let server: ChildProcess;

test.beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "roadlens-"));
  await cp("static", folder, { recursive: true });
  const cells = CELLS.map((source) => ({
    cell_type: "code",
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  await writeFile(join(folder, "town.ipynb"), JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 4 }));
  const home = join(folder, ".jupyter");
  const options = [
    ...["--no-browser", "--ip=127.0.0.1", "--port=0", `--IdentityProvider.token=${token}`],
    ...["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"],
    ...["--LabApp.extension_manager=readonly", ...(process.getuid?.() === 0 ? ["--allow-root"] : [])],
  ];
  const env = { ...process.env, JUPYTER_CONFIG_DIR: home, JUPYTER_RUNTIME_DIR: home, IPYTHONDIR: home };
  server = spawn("jupyter-lab", options, { cwd: folder, env, stdio: "ignore" });
  await expect(async () => {
    const state = await readFile(join(home, `jpserver-${String(server.pid)}.json`), "utf8");
    address = (JSON.parse(state) as { url: string }).url;
  }).toPass();
});

test.afterAll(async () => {
  server.kill();
  await once(server, "exit");
  await rm(folder, { recursive: true });
});

test("the widget shows a map and tracks, and shares the selection", async ({ page }) => {
  const [viewer, fetched] = [new Viewer(page, ""), requests(page)];
  const heading = viewer.inspector.getByRole("heading");
  const run = async (cell: number) => {
    await page.locator(".jp-Notebook .jp-InputArea-editor").nth(cell).click();
    await page.keyboard.press("Control+Enter");
  };
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${address}lab/tree/town.ipynb?token=${token}`);
  await expect(page.getByText("| Idle")).toBeVisible();
  await page.keyboard.press("Control+b");

  await run(0);
  await expect(heading).toHaveText("12/0/-1");
  await expect(page.getByText("25.00 s")).toBeVisible();
  await expect(viewer.canvas).toHaveAttribute("aria-busy", "false");
  await page.screenshot({ path: "test-results/jupyterlab.png" });

  await test.step("Python selects", async () => {
    await run(1);
    await expect(heading).toHaveText("11/2/-1");
  });

  await test.step("keys and clicks reach the viewer, and Python gets the selection", async () => {
    await viewer.picture();
    const { x, y } = await middleOf(page.locator(".dot.of-selection"));
    await viewer.press("Escape");
    await expect(page.getByText("Python has None")).toBeVisible();
    await page.mouse.click(x, y);
    await expect(page.getByText(`Python has ${await heading.innerText()}`)).toBeVisible();
  });

  await test.step("another widget follows one that is closed, and comes back after a reload", async () => {
    await run(2);
    await expect(heading).toHaveText("road:12");
    await viewer.carArrived();
    await page.getByRole("button", { name: "Save and create checkpoint" }).click();
    await expect(page.locator(".jp-mod-dirty")).toHaveCount(0);
    await page.reload();
    await expect(heading).toHaveText("road:12");
  });

  expect(fetched.filter((url) => /^https?:/.test(url) && !url.startsWith(address))).toEqual([]);
});
