// Keeps the site for use without a network. It answers for the site's own files alone, and so never holds a map.

declare const self: ServiceWorkerGlobalScope;

const PREFIX = `roadlens-site ${self.registration.scope} `;
const STORE = PREFIX + SITE.build;
/** A hashed name never stands for other contents. */
const HASHED = /-[A-Z\d]{8}\.\w+$/;
/** A host that exceeds the timeout is skipped, and is not asked again during the pause. */
const [TIMEOUT_MS, PAUSE_MS] = [3000, 10_000];

let hungAt = -Infinity;

const addresses = SITE.files.map((file) => new URL(file, self.registration.scope).href);

async function install(): Promise<void> {
  const requests = addresses.map(
    (address) => new Request(address, { cache: HASHED.test(address) ? "default" : "no-cache" }),
  );
  await (await caches.open(STORE)).addAll(requests);
  await self.skipWaiting();
}

/** The release before this one stays, since a page that is open may still need its parts. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== STORE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** A store that cannot be read must not keep a request from the network. */
const stored = (address: string, cacheName?: string) =>
  caches.match(address, { cacheName, ignoreVary: true }).catch(() => undefined);

/** Reads the whole response, since a host may hang after the headers. Returns nothing if it fails or is too slow. */
async function fresh(request: Request): Promise<Response | undefined> {
  if (Date.now() - hungAt < PAUSE_MS) return undefined;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(request, { cache: "no-cache", signal });
    await response.clone().blob();
    return response.status < 500 ? response : undefined;
  } catch {
    if (signal.aborted) hungAt = Date.now();
    return undefined;
  }
}

/** The network comes first for the other names, so that a new release is used as soon as it is there. */
async function answer(request: Request, address: string): Promise<Response> {
  const isHashed = HASHED.test(address);
  const kept = await stored(address, isHashed ? undefined : STORE);
  if (!kept) return fetch(request, isHashed ? {} : { cache: "no-cache" });
  // A host may redirect index.html to its folder, and a page cannot be given an answer that was redirected.
  return isHashed ? kept : ((await fresh(request)) ?? new Response(kept.body, kept));
}

self.addEventListener("install", (event) => {
  event.waitUntil(install());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const isOurs =
    addresses.includes(address) || (HASHED.test(address) && new URL(".", address).href === self.registration.scope);
  if (isOurs && event.request.method === "GET") event.respondWith(answer(event.request, address));
});

export {};
