// The element alone in a page, for a frame. It stores nothing, and never changes its address.

import "../roadlens.js";
import type { Options } from "../element/option-names.js";
import { openData, optionsBeside, parseLink } from "../share/link.js";

const element = document.body.appendChild(document.createElement("road-lens"));
const link = parseLink(location.href);
element.poster = new URLSearchParams(location.search).get("poster");
// The frame is fetched late where it asks for that, but a page may not say so.
await new Promise((resolve) => {
  new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) resolve(undefined);
  }).observe(element);
});
const viewer = await element.internalStart();
let [packed, shown]: [Options, Options] = [{}, {}];
/** Those that the fragment no longer has go back to their defaults. */
function nextOptions(): Options {
  const undone = Object.fromEntries(Object.keys(shown).map((name) => [name, null]));
  shown = optionsBeside(packed, parseLink(location.href).options);
  return { ...undone, ...shown };
}
addEventListener("hashchange", () => {
  if (parseLink(location.href).data === link.data) viewer.apply(nextOptions());
  else location.reload();
});
try {
  if (link.data === undefined && link.maps.length === 0) throw new Error("This address names no map. Add ?map=URL.");
  const parcel = link.data === undefined ? undefined : await openData(link);
  packed = parcel?.options ?? {};
  // The element shows what goes wrong with a map.
  await Promise.allSettled([viewer.load(parcel?.files ?? link.maps, nextOptions(), { isFromLink: true })]);
} catch (error) {
  viewer.fail((error as Error).message);
}
