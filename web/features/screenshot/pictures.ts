// Makes pictures of the map on screen. This module is fetched when the first one is wanted.

import { download, stemOf } from "../../io/download.js";
import { causeOf } from "../../util/message-of.js";
import { pause } from "../../util/pause.js";
import { currentOptions } from "../../viewer/map-options.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Painter } from "../../viewer/painter.js";
import type { PictureOptions } from "../../viewer/public-api.js";
import type { Viewer } from "../../viewer/viewer.js";
import { stagePicture } from "./stage-picture.js";

/** Every device with WebGPU draws this many pixels on a side. */
export const MAX_SIDE = 8192;
const POLL_MS = 20;

type Size = Required<Omit<PictureOptions, "format">>;

/** Pictures are made one at a time, since each gives the stage its own size. */
let queue: Promise<unknown> = Promise.resolve();

function checked(given: unknown, { canvas }: Viewer): Required<PictureOptions> {
  if (typeof given !== "object" || given === null) throw new TypeError("The options of a picture are an object.");
  const {
    format = "png",
    width = canvas.clientWidth,
    height = canvas.clientHeight,
    scale = 1,
  } = given as Record<string, unknown>;
  if (format !== "png" && format !== "svg") throw new TypeError('The format of a picture is "png" or "svg".');
  if (typeof width !== "number" || typeof height !== "number" || typeof scale !== "number")
    throw new TypeError("The width, height and scale of a picture are numbers.");
  const sides = [width, height, ...(format === "png" ? [width * scale, height * scale] : [])];
  if (!sides.every((side) => side >= 16 && side <= MAX_SIDE))
    throw new RangeError(`Each side of a picture has from 16 to ${String(MAX_SIDE)} pixels.`);
  return { format, width: Math.round(width), height: Math.round(height), scale };
}

async function drawWhole(map: OpenMap, painter: Painter): Promise<void> {
  map.view.advance(Infinity);
  await painter.show(map);
  while (map.isShown && !map.connection.isGone && map.isBusy) await pause(POLL_MS);
  if (!map.isShown || map.connection.isGone) throw new Error("The map was closed before its picture was made.");
  await painter.show(map);
  await map.ui.updated();
}

async function png(map: OpenMap, { painter }: Viewer, { width, height, scale }: Size): Promise<Blob> {
  const stage = map.ui.find(".stage");
  if (!stage || !painter) throw new Error("The viewer is not in a page.");
  stage.classList.add("picturing");
  stage.style.cssText = `flex: none; width: ${String(width)}px; height: ${String(height)}px`;
  painter.pixelRatio = scale;
  try {
    await drawWhole(map, painter);
    return await stagePicture(stage, scale);
  } finally {
    stage.classList.remove("picturing");
    [stage.style.cssText, painter.pixelRatio] = ["", undefined];
    if (map.isShown && !map.connection.isGone) await painter.show(map);
  }
}

async function svg(map: OpenMap, { width, height }: Size): Promise<Blob> {
  const options = { ...currentOptions(map), theme: map.ui.isDark ? "dark" : "light" };
  const { blob } = await map.connection.review.call("svg", options, [width, height]);
  return new Blob([blob], { type: "image/svg+xml" });
}

export function picture(viewer: Viewer, given: unknown): Promise<Blob> {
  const made = queue.then(async () => {
    const [map, options] = [await viewer.settled(), checked(given, viewer)];
    return options.format === "svg" ? svg(map, options) : png(map, viewer, options);
  });
  queue = Promise.allSettled([made]);
  return made;
}

async function asOnScreen({ ui, painter }: Viewer): Promise<Blob | undefined> {
  await painter?.sharpen();
  const stage = ui.find(".stage");
  return stage ? stagePicture(stage, devicePixelRatio) : undefined;
}

/** Without options, the picture is the one on screen. Gives the cause of a failure. */
export async function savePicture(viewer: Viewer, options?: PictureOptions): Promise<string | undefined> {
  try {
    const blob = await (options ? picture(viewer, options) : asOnScreen(viewer));
    if (blob) download(blob, `${stemOf(viewer.maps.current?.name ?? "")}.${options?.format ?? "png"}`);
    return undefined;
  } catch (error) {
    return `The picture could not be made: ${causeOf(error)}.`;
  }
}
