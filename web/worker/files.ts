import { Files, selectFiles, type Unpacked } from "../generated/engine.js";
import { isCompanion, sizeOf } from "./file-facts.js";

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

/** Among the files there may be a point cloud of gigabytes. Without a map, all are read, to be refused by name. */
function chosenOf(all: File[]): File[] {
  const names = all.map(({ name }) => name);
  const chosen = all.length > 1 ? select(all, names).flatMap((index) => all[index] ?? []) : [];
  return chosen.length > 0 ? chosen : all;
}

function whyPassedOver(name: string, format: string): string {
  if (/\.aux\.xml$/i.test(name)) return "the elevation model that it belongs to is not there";
  if (/\.tiff?$/i.test(name)) return "a map takes one elevation model";
  return format === "lanelet2"
    ? 'a map takes one projector file, with "projector" in its name'
    : "only a Lanelet2 map takes a projector file";
}

/** A sentence on each companion that is not even read. */
export function passedOver(all: File[], format: string): string[] {
  const chosen = chosenOf(all);
  const others = all.filter((file) => isCompanion(file.name) && !chosen.includes(file));
  return others.map(({ name }) => `${name} is not used: ${whyPassedOver(name, format)}.`);
}

export function filesOf(unpacked: Unpacked): File[] {
  const { names, contents } = unpacked;
  unpacked.free();
  // Those in a zip come with their folders.
  return names.map(
    (name, index) => new File([contents[index] as Uint8Array<ArrayBuffer>], name.replace(/^.*[/\\]/, "")),
  );
}

/** Piece by piece, so that the only whole copy is the module's. */
export async function read(all: File[]): Promise<Files> {
  const files = chosenOf(all);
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
