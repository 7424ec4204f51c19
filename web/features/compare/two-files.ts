// Tells whether two files that come together are versions of a map.

const isMap = ({ name }: File) => /\.(xodr|osm)(\.gz)?$/i.test(name);
/** A Lanelet2 map may be divided into several files. */
const mayBePart = ({ name }: File) => /\.osm(\.gz)?$/i.test(name);

/** Files that were copied together have nearly the same time, and then their names decide. */
function oldestFirst(a: File, b: File): number {
  const lag = a.lastModified - b.lastModified;
  return Math.abs(lag) > 60_000 ? lag : a.name.localeCompare(b.name, "en", { numeric: true });
}

const pairIn = (files: File[]) => (files.length === 2 && files.every(isMap) ? files.toSorted(oldestFirst) : undefined);

/** Gives the older of two files that cannot be parts of one map. */
export const oldVersionIn = (files: File[]) => (files.every(mayBePart) ? undefined : pairIn(files)?.[0]);

/** Gives two files that may be either parts or versions, the older first. */
export const joinedPair = (files: File[]) => (files.every(mayBePart) ? pairIn(files) : undefined);
