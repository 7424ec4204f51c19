import { ModuleWorker } from "../../engine/client.js";
import { isCompanion } from "../../engine/files.js";
import { stemOf } from "../../io/download.js";

const SNIFFED_BYTES = 4096;

/** This spares a map under an unusual name the download of the module that knows recordings. */
async function mayBeRecording(file: File): Promise<boolean> {
  const start = await file
    .slice(0, SNIFFED_BYTES)
    .text()
    .catch(() => "");
  return !/^\s*(<|$)|^PK/.test(start) || start.includes("<OpenSCENARIO");
}

/** Tells recordings from a map's files by their content. Where no map came with them, one inside them is taken. */
export async function sortFiles(files: File[], candidates: File[]): Promise<{ mapFiles: File[]; recordings: File[] }> {
  const mayBe = await Promise.all(candidates.map(mayBeRecording));
  if (!mayBe.includes(true)) return { mapFiles: files, recordings: [] };
  return ModuleWorker.once("tools", async (tools) => {
    const recordings: File[] = [];
    for (const file of candidates) if (await tools.call("isRecording", [file])) recordings.push(file);
    const mapFiles = files.filter((file) => !recordings.includes(file));
    for (const file of recordings) {
      const text = mapFiles.every(({ name }) => isCompanion(name)) && (await tools.call("mapInRecording", [file]));
      if (text) mapFiles.push(new File([text], `${stemOf(file.name)}.xodr`, { lastModified: file.lastModified }));
    }
    return { mapFiles, recordings };
  });
}
