// The element alone in a page, for a frame. It stores nothing, and never changes its address.

import "../roadlens.js";
import { openData, parseLink } from "../share/link.js";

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
addEventListener("hashchange", () => {
  const { data, options } = parseLink(location.href);
  if (data === link.data) viewer.apply(options);
  else location.reload();
});
try {
  if (link.data === undefined && link.maps.length === 0) throw new Error("This address names no map. Add ?map=URL.");
  const { files, options } = link.data === undefined ? { ...link, files: link.maps } : await openData(link);
  // The element shows what goes wrong with a map.
  await Promise.allSettled([viewer.load(files, options, { isFromLink: true })]);
} catch (error) {
  viewer.fail((error as Error).message);
}
