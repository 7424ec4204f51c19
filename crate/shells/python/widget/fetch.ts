// The bundler puts this in the place of `fetch` in the notebook's build of the element.

import { siteFile } from "./page.js";

/** In that build, the site's files have addresses such as `roadlens:/engine.xz`. */
export async function fetch(address: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const isOfSite = address instanceof URL && address.protocol === "roadlens:";
  return isOfSite ? new Response(await siteFile(address.pathname.slice(1))) : globalThis.fetch(address, init);
}
