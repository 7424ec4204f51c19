import { Files, selectFiles } from "../generated/engine.js";
import { sizeOf } from "./file-facts.js";

/** Only workers have it. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/**
 * The indices of a map's files among those of a folder, as the command would choose them; none where there is no map.
 * With `sizes`, an elevation model that would take the map over the size limit is passed over.
 */
export function select(files: File[], paths: string[], sizes: number[] = []): number[] {
  const start = (index: number, length: number) =>
    new FileReaderSync().readAsArrayBuffer(files[index]?.slice(0, length) ?? new Blob());
  return [...selectFiles(paths, Float64Array.from(sizes), start)];
}

/** Piece by piece, so that the only whole copy is the module's. */
export async function read(all: File[]): Promise<Files> {
  // Among the files there may be a point cloud of gigabytes. Without a map, all are read, to be refused by name.
  const names = all.map(({ name }) => name);
  const chosen = all.length > 1 ? select(all, names).flatMap((index) => all[index] ?? []) : [];
  const files = chosen.length > 0 ? chosen : all;
  const read = new Files(sizeOf(files));
  for (const file of files) {
    read.add(file.name, file.size);
    const write = (piece: Uint8Array) => {
      read.append(piece);
    };
    await file.stream().pipeTo(new WritableStream({ write }));
  }
  return read;
}
