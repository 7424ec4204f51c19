// Writes and reads one HTML file that holds viewer, map and view.

import { ASSETS, fetchAsset } from "../assets.js";
import { messageOf } from "../util/message-of.js";
import { pack, type SharePayload, unpack, withOverlaysNamed } from "./payload.js";

const ID = "parcel";
const MAX_BYTES = 513 * 2 ** 20;
/** The whole file must fit in one string, which in Chromium ends just under 2^29 characters. */
const MAX_CHARACTERS = 5e8;

/** A packed payload has letters, digits and `-_.` alone, so nothing in a map can end its element. */
export async function savedPage(payload: SharePayload, report = new Blob()): Promise<Blob> {
  const page = fetchAsset("savedPage").catch((cause: unknown) => {
    throw new Error("The viewer could not be fetched for the file.", { cause });
  });
  const [viewer, data] = await Promise.all([
    page,
    pack(
      withOverlaysNamed(payload, () => undefined),
      MAX_CHARACTERS,
    ),
  ]);
  if (!data)
    throw new Error("The map is too large for one HTML file. Share a part of it, leave any overlays out, or host it.");
  return new Blob([viewer, report, `<script type="text/plain" id="${ID}">`, data, "</script>\n"], {
    type: "text/html",
  });
}

/**
 * A saved page calls this before anything changes it. The rest of the page becomes the viewer for files that it saves.
 */
export async function takePayload(): Promise<SharePayload> {
  const holder = document.getElementById(ID);
  holder?.remove();
  // A report is about this map alone, and must not go into files that are saved for others.
  const report = document.getElementById("report");
  report?.remove();
  ASSETS.savedPage = new URL(URL.createObjectURL(new Blob(["<!doctype html>", document.documentElement.outerHTML])));
  if (report) document.body.append(report);
  return unpackHolder(holder);
}

/** Reads the payload of a saved page that is dropped on the app. Parsing it runs and fetches nothing. */
export async function payloadIn(file: File): Promise<SharePayload> {
  const page = new DOMParser().parseFromString(await file.text(), "text/html");
  const holder = page.getElementById(ID);
  const isOurs = page.title === "Roadlens" && page.querySelector("meta[http-equiv]") !== null;
  if (!holder && !isOurs)
    throw new Error(`${file.name} is a web page, and holds no map. Download the raw file, and drop that.`);
  return unpackHolder(holder);
}

function unpackHolder(holder: Element | null): Promise<SharePayload> {
  return unpack(holder?.textContent ?? "", MAX_BYTES).catch((cause: unknown) => {
    throw new Error(`This file ${messageOf(cause)}. Ask for it again.`, { cause });
  });
}
