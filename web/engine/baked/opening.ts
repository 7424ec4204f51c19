// Opens a baked map up to its first tiles. This module is fetched only for such a map.

import type { OpenedMap } from "../opening.js";
import { BAKED, FORMATS, type Manifest } from "../protocol.js";
import { BakedWorker } from "./baked-worker.js";

/** No map has nearly as many. */
const MAX_FIRST_TILES = 1000;

async function readManifest(file: File): Promise<Manifest> {
  const manifest = (await new Response(file).json().catch(() => null)) as Partial<Manifest> | null;
  const { roadlens_format: version = 0, folder = "", firstTileCount = NaN, ground, info, name } = manifest ?? {};
  if (version > BAKED.version) throw new Error("it was baked by a newer Roadlens. Update the viewer");
  const hasFacts = typeof name === "string" && Number.isFinite(ground) && info?.counts && info.undrawn;
  if (version !== BAKED.version || !/^[\da-f]{16}$/.test(folder) || !(firstTileCount <= MAX_FIRST_TILES) || !hasFacts)
    throw new Error(`it is not the ${BAKED.manifest} of a baked map`);
  return manifest as Manifest;
}

/** `address` is that of the manifest's folder. */
export async function openBaked(
  file: File,
  address: URL,
  { signal, credentials }: { signal: AbortSignal; credentials: RequestCredentials },
  onProgress: (fraction: number) => void,
): Promise<OpenedMap> {
  const { folder, name, info, isGeoreferenced, ground, firstTileCount } = await readManifest(file);
  const own = FORMATS.find(({ id }) => id === info.format);
  if (!own) throw new Error("its format is unknown here. Update the viewer");
  signal.throwIfAborted();
  const worker = new BakedWorker(new URL(`${folder}/`, address), credentials);
  const cancel = () => {
    worker.end(signal.reason);
  };
  signal.addEventListener("abort", cancel);
  let done = 0;
  const firstTile = async (_: unknown, root: number) => {
    const tile = await worker.folder.bytes(`tiles/first-${String(root)}.bin`);
    if (++done < firstTileCount) onProgress(done / firstTileCount);
    return tile;
  };
  try {
    const [regions, tiles] = await Promise.all([
      worker.folder.bytes("regions.bin"),
      Promise.all(Array.from({ length: firstTileCount }, firstTile)),
    ]);
    const format = {
      ...own,
      capabilities: { ...own.capabilities, canEdit: false, canCut: false, takesProjector: false },
    };
    const facts = { info, format, isGeoreferenced, hasTerrain: false, variants: [], unusedFiles: [], bakedName: name };
    return { ...facts, ground, regions, tiles, worker, isRead: true, finish: () => Promise.resolve() };
  } catch (error) {
    worker.end();
    throw error;
  } finally {
    signal.removeEventListener("abort", cancel);
  }
}
