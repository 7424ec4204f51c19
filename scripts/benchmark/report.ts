// Prints the results as tables.

import { statSync } from "node:fs";
import { factor, printTable, size, task, time, type Unit } from "./format.ts";
import { pathOf, titleOf } from "./maps.ts";
import { type Contender, type Measure, median, type Results } from "./results.ts";
import { type Backend, BACKENDS } from "./tab.ts";
import { type Figure, type Target, TARGETS } from "./targets.ts";

const OURS = Object.keys(BACKENDS) as Backend[];

const bytesOf = (map: string) => statSync(pathOf(map)).size;

/** `text` is the value, or why there is none, or empty where it was not run. */
function read(results: Results, { unit, isPerByte }: Target, [map, measure, other]: Figure, judged: Contender) {
  const series = results.of(map, other ?? judged);
  const value = median(series.samples(measure));
  if (Number.isNaN(value)) return { value, text: series.failure ?? "" };
  const scaled = isPerByte ? (value * 1e6) / bytesOf(map) : value;
  return { value: scaled, text: unit(scaled) };
}

function judge(results: Results, target: Target, contender: Contender) {
  const [own, base, floor] = [target.figure, target.base, target.floor].map(
    (figure) => figure && read(results, target, figure, contender),
  );
  if (!own?.text) return undefined;
  const beside = !base?.text && floor?.text ? { ...floor, text: `floor: ${floor.text}` } : base;
  const ratio = own.value / (beside?.value ?? NaN);
  const score = own.value / (base?.value ?? 1);
  return {
    cell: Number.isNaN(ratio) ? own.text : `${own.text} (${factor(ratio)})`,
    beside: beside?.text ?? "",
    verdict:
      target.goal === "no target"
        ? ""
        : Number.isNaN(own.value) || score > target.limit
          ? "missed"
          : Number.isNaN(score)
            ? "not judged"
            : "met",
  };
}

/** One for each back end, or one for both where they agree. */
const joined = (texts: string[]) => [...new Set(texts)].filter(Boolean).join(" / ");

function targetRows(results: Results, target: Target): string[][] {
  const contenders: Contender[] = target.isUndrawn ? ["native"] : OURS;
  const outcomes = contenders.map((contender) => judge(results, target, contender));
  if (outcomes.every((outcome) => !outcome)) return [];
  const column = (name: "cell" | "beside" | "verdict") => outcomes.map((outcome) => outcome?.[name] ?? "not run");
  const [first = "", second = ""] = column("cell");
  return [[target.title, target.goal, first, second, joined(column("beside")), joined(column("verdict"))]];
}

function printFirstPictures(results: Results): void {
  const contenders = [...OURS, "floor", "odrviewer.io"] as const;
  const cell = (map: string, contender: Contender) => {
    const series = results.of(map, contender);
    const times = series.samples("load");
    if (times.length === 0) return series.failure ?? "not run";
    const range = times.length > 1 ? ` (${time(Math.min(...times))} to ${time(Math.max(...times))})` : "";
    return time(median(times)) + range;
  };
  const maps = results.all.filter((series) => series.contender === "floor" && series.hasRun).map(({ map }) => map);
  const row = (map: string) => [titleOf(map), size(bytesOf(map)), ...contenders.map((each) => cell(map, each))];
  printTable(["First picture", "Size", ...OURS, "Floor", "odrviewer.io"], maps.map(row));
}

/** Figures that have no target. */
function printOthers(results: Results): void {
  const others: [string, Unit, Measure][] = [
    ["wasm memory of the page itself", size, "page memory"],
    ["longest task after the first picture", task, "task after loading"],
  ];
  const rows = others.flatMap(([title, unit, measure]) =>
    ["x10", "x40", "x160"].flatMap((map) => {
      const values = OURS.map((backend) => median(results.of(map, backend).samples(measure)));
      const cells = values.map((value) => (Number.isNaN(value) ? "" : unit(value)));
      return cells.some(Boolean) ? [[`${map}, ${title}`, ...cells]] : [];
    }),
  );
  printTable(["Without a target", ...OURS], rows);
}

export function printReport(results: Results): void {
  const rows = TARGETS.flatMap((target) => targetRows(results, target));
  printTable(["Measure", "At most", "WebGPU, or no drawing", "WebGL2", "Compared with", "Result"], rows);
  printFirstPictures(results);
  printOthers(results);
}
