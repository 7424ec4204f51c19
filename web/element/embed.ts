// Shows the element alone in a page, for an iframe. It stores nothing and never changes its address.

import { openData, optionsBeside, parseLink } from "../io/link.js";
import type { Options } from "../io/option-names.js";
import { messageOf } from "../util/message-of.js";
import { RoadLens } from "./road-lens.js";

class FramedLens extends RoadLens {
  async startViewer() {
    return (await this.start()).viewer;
  }
}

customElements.define("road-lens", FramedLens);
const element = document.body.appendChild(new FramedLens());
const link = parseLink(location.href);
element.poster = new URLSearchParams(location.search).get("poster");
// Loading waits until the frame is visible, since the embedding page may not set `loading="lazy"`.
await new Promise((resolve) => {
  new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) resolve(undefined);
  }).observe(element);
});
const viewer = await element.startViewer();
let [packed, shown]: [Options, Options] = [{}, {}];
/** Options that the fragment no longer has go back to their defaults. */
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
  const payload = link.data === undefined ? undefined : await openData(link);
  packed = payload?.options ?? {};
  // The element shows what goes wrong with a map.
  await Promise.allSettled([viewer.load(payload?.sources ?? link.maps, nextOptions(), { isFromLink: true })]);
} catch (error) {
  viewer.fail(messageOf(error));
}
