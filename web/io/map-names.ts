// Tells what a file is by its name, from the layouts of the formats.

import { FORMATS } from "../engine/protocol.js";

const LAYOUTS = FORMATS.map(({ files }) => files);

function partsOf(name: string): [stem: string, extension: string] {
  const parts = name.toLowerCase().replace(/\.gz$/, "").split(".");
  const extension = parts.length > 1 ? parts.pop() : undefined;
  return [parts.join("."), extension ?? ""];
}

/** Says whether a name is that of a map of one file, or of a file that its format derives from one. */
export function isMapName(name: string): boolean {
  const [stem, extension] = partsOf(name);
  return LAYOUTS.some(
    (layout) =>
      layout.kind !== "tables" &&
      layout.extensions.includes(extension) &&
      (layout.kind === "single" || [layout.mainStem, ...layout.derivedStems].includes(stem)),
  );
}

/** Says whether a file is a table of a map. Other data has such tables too, so the main one must be among the names. */
export function isMapTable(name: string, all: string[]): boolean {
  return LAYOUTS.some(
    (layout) =>
      layout.kind === "tables" &&
      partsOf(name)[1] === layout.extension &&
      all.some((other) => partsOf(other).join() === [layout.mainStem, layout.extension].join()),
  );
}

/** Says whether two files may be versions of a map. `base_map.bin` and `base_map.txt` are one map in two forms. */
export function areVersions(names: [string, string]): boolean {
  const [a, b] = names.map(partsOf).map(([stem, extension]) => {
    const layout = LAYOUTS.find(
      (layout) =>
        layout.kind !== "tables" &&
        layout.extensions.includes(extension) &&
        (layout.kind === "single" || stem.includes(layout.mainStem)),
    );
    return layout && { layout, extension };
  });
  if (!a || !b) return false;
  return a.layout !== b.layout || a.layout.kind === "single" || a.extension === b.extension;
}
