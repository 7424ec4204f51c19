import { ModuleWorker } from "../../engine/client.js";
import { isCompanion } from "../../engine/files.js";
import type { OverlayKind } from "../../engine/protocol.js";
import { stemOf } from "../../io/download.js";
import { belongsTo, isSidecar } from "./sidecars.js";

const SNIFFED_BYTES = 4096;

/** These are the files of one overlay. Sidecars without their own file have no kind. */
export interface Found {
  kind: OverlayKind | undefined;
  files: File[];
}

/** This spares a map under an unusual name the download of the module that knows overlays. */
async function mayBeOverlay(file: File): Promise<boolean> {
  const start = await file
    .slice(0, SNIFFED_BYTES)
    .text()
    .catch(() => "");
  return !/^\s*(<|$)|^PK/.test(start) || start.includes("<OpenSCENARIO");
}

function grouped(
  files: File[],
  kinds: (OverlayKind | null)[],
  sidecars: File[],
  isApart: (file: File) => boolean,
): Found[] {
  const found: Found[] = [];
  files.forEach((file, index) => {
    const kind = kinds[index];
    const cloud = kind === "cloud" && !isApart(file) && found.findLast((each) => each.kind === "cloud");
    if (cloud) cloud.files.push(file);
    else if (kind) found.push({ kind, files: [file, ...sidecars.filter((sidecar) => belongsTo(sidecar, file))] });
  });
  // GDAL's file may belong to an elevation model.
  const left = sidecars.filter((file) => !isCompanion(file.name) && !found.some(({ files }) => files.includes(file)));
  return left.length > 0 ? [...found, { kind: undefined, files: left }] : found;
}

/** Tells overlays from other files by their content. Point clouds are tiles of one, up to a file that `isApart`. */
export async function overlaysAmong(all: File[], isApart: (file: File) => boolean = () => false): Promise<Found[]> {
  const files = all.filter((file) => !isSidecar(file));
  const mayBe = await Promise.all(files.map(mayBeOverlay));
  const kinds = mayBe.includes(true)
    ? await ModuleWorker.once("tools", (tools) => tools.call("overlayKinds", files))
    : [];
  return grouped(files, kinds, all.filter(isSidecar), isApart);
}

/** Where no map came with the overlays, one inside a recording is taken. */
export async function sortFiles(files: File[], candidates: File[]): Promise<{ mapFiles: File[]; found: Found[] }> {
  const found = await overlaysAmong(candidates);
  const taken = new Set(found.flatMap((each) => each.files));
  const mapFiles = files.filter((file) => !taken.has(file));
  for (const {
    kind,
    files: [file],
  } of found) {
    if (!file || kind !== "recording" || !mapFiles.every(({ name }) => isCompanion(name))) continue;
    const text = await ModuleWorker.once("tools", (tools) => tools.call("mapInRecording", [file]));
    if (text) mapFiles.push(new File([text], `${stemOf(file.name)}.xodr`, { lastModified: file.lastModified }));
  }
  return { mapFiles, found };
}
