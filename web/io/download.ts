/** Some browsers read the address only once the user has chosen a folder. */
const KEEP_MS = 60_000;

/** Returns a map's name without its extension, and any of an archive, to name the files that are saved from it. */
export const stemOf = (name: string) => name.replace(/(\.[a-z]{2,5})?(\.gz|\.zip)?$/i, "") || "map";

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL.bind(URL, href), KEEP_MS);
}
