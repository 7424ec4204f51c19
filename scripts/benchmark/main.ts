// Runs the parts of the benchmark that are asked for. Tables go to the standard output, and progress to the other.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { launchOptions } from "../lib/chromium.ts";
import { MAPS } from "./maps.ts";
import { printOverlays } from "./overlays.ts";
import { PARTS, runRepeatedParts, runSingleParts } from "./plan.ts";
import { printReport } from "./report.ts";
import { Results } from "./results.ts";
import { serveContenders } from "./site.ts";
import { Tab } from "./tab.ts";

const { values, positionals: maps } = parseArgs({
  options: { peer: { type: "string" }, runs: { type: "string", default: "3" }, only: { type: "string" } },
  allowPositionals: true,
});
const runs = Number(values.runs);
const parts = new Set(values.only?.split(",") ?? (maps.length > 0 ? ["first-picture"] : PARTS));
if (!Number.isInteger(runs) || runs < 1 || [...parts].some((part) => !PARTS.includes(part))) {
  console.error(`--runs takes a count, and --only takes some of ${PARTS.join(",")}`);
  process.exit(2);
}
const unknown = maps.find((name) => !(name in MAPS) && !existsSync(name));
if (unknown !== undefined) {
  console.error(`${unknown} is no file, and none of ${Object.keys(MAPS).join(", ")}`);
  process.exit(2);
}

const { address, server } = await serveContenders(values.peer);
const plan = { address, parts, maps, hasPeer: values.peer !== undefined, results: new Results() };
for (let run = 0; run < runs; run++) await runRepeatedParts(plan);
await runSingleParts(plan);

const version = execFileSync(launchOptions("webgl2").executablePath ?? "", ["--version"], { stdio: "pipe" }).toString();
const machine = `${String(cpus().length)} cores of ${cpus()[0]?.model ?? "?"}`;
await Tab.use(`${address}/roadlens/page.css`, "WebGPU", 60, async (tab) => {
  const browser = /^\D*\d+/.exec(version)?.[0] ?? "Chromium";
  console.log(`Median of ${String(runs)}; ${browser} on ${await tab.renderer()}; ${machine}`);
});
printReport(plan.results);
if (parts.has("overlays")) await printOverlays(address);
server.close();

// A query or a diff is over so soon that it needs more runs.
const pythonParts = { queries: 3 * runs, checks: runs, matching: runs, comparing: 3 * runs };
for (const [part, times] of Object.entries(pythonParts).filter(([part]) => parts.has(part))) {
  const env = { ...process.env, RUNS: String(times) };
  execFileSync("python", [`scripts/benchmark/${part}.py`], { env, stdio: "inherit" });
}
