import { ModuleWorker } from "../../engine/client.js";

// Only Chromium has these.
declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null | undefined>;
  }
  interface FileSystemHandle {
    requestPermission?(): Promise<PermissionState>;
  }
}

export interface Dropped {
  files: File[];
  /** These handles let all the files be read again. The list is empty if the browser gives none. */
  handles: FileSystemHandle[];
}

/** Describes a file in a folder or its subfolders. */
interface Found {
  path: string;
  file: File;
}

/** The engine skips hidden files anyway, and a folder such as `.git` takes long to list. */
const isHidden = ({ name }: { name: string }) => name.startsWith(".");

/** Keeps only the map's files and perhaps its point cloud, so that no other is ever stored or shared with it. */
async function chosenOf<T extends Found>(found: T[], takesClouds = false): Promise<T[]> {
  found.sort((a, b) => (a.path < b.path ? -1 : 1));
  const [files, paths] = [found.map(({ file }) => file), found.map(({ path }) => path)];
  const sizes = files.map(({ size }) => size);
  const indices = await ModuleWorker.once("engine", async (engine) => {
    const ofMap = await engine.call("selectFiles", paths, sizes, files);
    return takesClouds ? [...ofMap, ...(await engine.call("selectClouds", paths, ofMap.length > 0))] : ofMap;
  });
  return indices.flatMap((index) => found[index] ?? []);
}

type FoundHandle = Found & { handle: FileSystemFileHandle };

async function foundByHandle(handle: FileSystemHandle, path: string): Promise<FoundHandle[]> {
  if (handle instanceof FileSystemFileHandle) return [{ path, handle, file: await handle.getFile() }];
  const found = [];
  for await (const inner of (handle as FileSystemDirectoryHandle).values()) {
    if (!isHidden(inner)) found.push(await foundByHandle(inner, `${path}/${inner.name}`).catch(() => []));
  }
  return found.flat();
}

const choices = new WeakMap<FileSystemDirectoryHandle, { listing: string; handles: FileSystemFileHandle[] }>();

/** The files are chosen again only when the folder's top-level names change, since a watch asks every second. */
export async function mapFilesIn(folder: FileSystemDirectoryHandle): Promise<FileSystemFileHandle[]> {
  const names = [];
  for await (const inner of folder.values()) if (!isHidden(inner)) names.push(inner.name);
  const [listing, known] = [names.sort().join("/"), choices.get(folder)];
  if (known?.listing === listing) return known.handles;
  const handles = (await chosenOf(await foundByHandle(folder, "."))).map(({ handle }) => handle);
  if (handles.length === 0) throw new Error(`${folder.name} holds no map`);
  choices.set(folder, { listing, handles });
  return handles;
}

/** Reads the files as they are now. */
export async function filesBehind(handles: FileSystemHandle[]): Promise<File[]> {
  const all: FileSystemHandle[] = [];
  for (const handle of handles) {
    if (handle instanceof FileSystemDirectoryHandle) all.push(...(await mapFilesIn(handle)));
    else all.push(handle);
  }
  return Promise.all(all.filter((handle) => handle instanceof FileSystemFileHandle).map((handle) => handle.getFile()));
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

async function foundByEntry(entry: FileSystemEntry, path: string): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [{ path, file }];
  }
  const entries = (await entriesOf(entry as FileSystemDirectoryEntry)).filter((inner) => !isHidden(inner));
  const found = entries.map((inner) => foundByEntry(inner, `${path}/${inner.name}`).catch(() => []));
  return (await Promise.all(found)).flat();
}

async function filesOf(folder: FileSystemEntry): Promise<File[]> {
  const found = await foundByEntry(folder, ".").catch(() => []);
  return (await chosenOf(found, true)).map(({ file }) => file);
}

/** A folder yields the files of the map in it. A folder without a map is kept, so that it is refused by name. */
export async function droppedFiles({ items }: DataTransfer): Promise<Dropped> {
  const asked = [...items].filter(({ kind }) => kind === "file").map(async (item) => item.getAsFileSystemHandle?.());
  const dropped = [...items].map(async (item) => {
    // An item can only be read during the drop event.
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    const inside = entry?.isDirectory ? await filesOf(entry) : [];
    return inside.length > 0 || !file ? inside : [file];
  });
  const handles = (await Promise.all(asked).catch(() => [])).flatMap((handle) => handle ?? []);
  return { files: (await Promise.all(dropped)).flat(), handles: handles.length === asked.length ? handles : [] };
}

/** The browser's stores get no copy of a larger map or overlay. */
export const MAX_BYTES_COPIED = 50e6;

/**
 * Copies a file into memory. A file from disk is only a path, even in a store, and cannot be read once it has changed.
 */
export async function copyOf(file: File): Promise<File> {
  // A stream keeps a large file out of the page's own memory. Without the pipe, a browser may only refer to the file.
  const copy = await new Response(file.stream().pipeThrough(new TransformStream())).blob();
  return new File([copy], file.name, { lastModified: file.lastModified });
}
