// Overwrites the dropped file that a map came from, if the browser allows it.

import { mapFilesIn } from "../loader/dropped-files.js";
import type { Origin } from "../loader/origin.js";

/** Returns the handle of the file, or of the folder that it was in. */
export function handleFor(origin: Origin | undefined, name: string): FileSystemHandle | undefined {
  const handles = origin?.handles ?? [];
  return (
    handles.find((handle) => handle.name === name) ??
    (handles.length === 1 && handles[0]?.kind === "directory" ? handles[0] : undefined)
  );
}

/** The browser replaces the old file only once the new one is complete. Returns false if the user declines. */
export async function writeInPlace(file: File, handle: FileSystemHandle, origin: Origin): Promise<boolean> {
  const hasChanged = (await origin.watch?.change()) !== undefined;
  if (hasChanged && !confirm(`${file.name} has changed on disk since it was read. Write over it?`)) return false;
  const own =
    handle instanceof FileSystemDirectoryHandle
      ? (await mapFilesIn(handle)).find(({ name }) => name === file.name)
      : (handle as FileSystemFileHandle);
  if (!own) throw new Error("it is no longer in the folder");
  await file.stream().pipeTo(await own.createWritable());
  (await origin.watch?.change())?.accept();
  return true;
}
