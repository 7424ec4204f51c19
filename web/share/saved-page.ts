// One HTML file that holds viewer, map and view.

import { ASSETS, fetchAsset } from "../assets.js";
import { pack, type Parcel, unpack } from "./parcel.js";

const ID = "parcel";
const MOST_BYTES = 513 * 2 ** 20;
/** The whole file must fit in one string, which in Chromium ends just under 2^29 characters. */
const MOST_CHARACTERS = 5e8;

/** A packed parcel has letters, digits and `-_.` alone, so nothing in a map can end its element. */
export async function savedPage(parcel: Parcel): Promise<Blob> {
  const page = fetchAsset("savedPage").catch((cause: unknown) => {
    throw new Error("The viewer could not be fetched for the file.", { cause });
  });
  const [viewer, data] = await Promise.all([page, pack(parcel, MOST_CHARACTERS)]);
  if (!data) throw new Error("The map is too large for one HTML file. Share a part of it, or host it.");
  return new Blob([viewer, `<script type="text/plain" id="${ID}">`, data, "</script>\n"], { type: "text/html" });
}

/** In such a file, before anything has changed the page. What is left is the viewer for files that it saves in turn. */
export async function takeParcel(): Promise<Parcel> {
  const holder = document.getElementById(ID);
  holder?.remove();
  ASSETS.savedPage = new URL(URL.createObjectURL(new Blob(["<!doctype html>", document.documentElement.outerHTML])));
  return unpackHolder(holder);
}

/** Of such a file that is dropped on the app. Parsing it runs and fetches nothing. */
export async function parcelIn(file: File): Promise<Parcel> {
  const page = new DOMParser().parseFromString(await file.text(), "text/html");
  const holder = page.getElementById(ID);
  const isOurs = page.title === "Roadlens" && page.querySelector("meta[http-equiv]") !== null;
  if (!holder && !isOurs)
    throw new Error(`${file.name} is a web page, and holds no map. Download the raw file, and drop that.`);
  return unpackHolder(holder);
}

function unpackHolder(holder: Element | null): Promise<Parcel> {
  return unpack(holder?.textContent ?? "", MOST_BYTES).catch((cause: unknown) => {
    throw new Error(`This file ${(cause as Error).message}. Ask for it again.`, { cause });
  });
}
