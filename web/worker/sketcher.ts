// Makes the first picture of a map with a small part of the engine. Internal: not a public interface.

import { expose, transfer } from "comlink";
import type { Info } from "../generated/Info.js";
import init, { sketch } from "../generated/opendrive/sketch.js";
import { buffersOf, type FirstPicture } from "./pictures.js";

async function firstPicture(module: WebAssembly.Module, file: File): Promise<FirstPicture | undefined> {
  await init({ module_or_path: module });
  const sketched = sketch(new Uint8Array(await file.arrayBuffer()));
  if (!sketched) return undefined;
  const { offersTemporaryLanes, ground, regions, tiles } = sketched;
  const picture = {
    info: sketched.info as Info,
    hasTerrain: false,
    offersTemporaryLanes,
    unusedFiles: [],
    ground,
    regions,
    tiles,
  };
  return transfer(picture, buffersOf(picture));
}

export type Sketcher = typeof firstPicture;

expose(firstPicture);
