// The app inside a saved HTML file.

import "../roadlens.js";
import { takeParcel } from "../share/saved-page.js";
import { startApp } from "./page.js";

const parcel = takeParcel();
const [{ library }] = await Promise.all([startApp(), Promise.allSettled([parcel])]);
await library.openSaved(parcel);
