// The files that the viewer fetches. In a saved page they are data addresses, and the large ones are packed.

export const ASSETS = {
  engine: new URL(ENGINE_ADDRESS, import.meta.url),
  engineWorker: new URL(ENGINE_WORKER_ADDRESS, import.meta.url),
  traffic: new URL(TRAFFIC_ADDRESS, import.meta.url),
  trafficWorker: new URL(TRAFFIC_WORKER_ADDRESS, import.meta.url),
  tools: new URL(TOOLS_ADDRESS, import.meta.url),
  toolsWorker: new URL(TOOLS_WORKER_ADDRESS, import.meta.url),
  webgl: new URL(WEBGL_ADDRESS, import.meta.url),
  webgpu: new URL(WEBGPU_ADDRESS, import.meta.url),
  epsg: new URL(EPSG_ADDRESS, import.meta.url),
  savedPage: new URL(SAVED_PAGE_ADDRESS, import.meta.url),
};

export const IS_SAVED_PAGE = ASSETS.engine.protocol === "data:";

export async function fetchAsset(name: keyof typeof ASSETS): Promise<ArrayBuffer> {
  const response = await fetch(ASSETS[name]);
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  const isPacked = ASSETS[name].href.startsWith("data:application/gzip");
  return (
    isPacked ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response
  ).arrayBuffer();
}

let unpackedTable: Promise<Blob> | undefined;

/** Returns the address of the table of EPSG codes. A worker cannot unpack a saved page's, and gets it as a blob. */
export async function epsgTable(): Promise<string | Blob> {
  return IS_SAVED_PAGE ? (unpackedTable ??= fetchAsset("epsg").then((bytes) => new Blob([bytes]))) : ASSETS.epsg.href;
}

const relays = new Map<URL, string>();

export function startWorker(name: keyof typeof ASSETS & `${string}Worker`): Worker {
  const address = ASSETS[name];
  if (address.origin === self.origin && address.protocol !== "data:") return new Worker(address);
  // A worker must have its page's origin, but may then import from any.
  const script = new Blob([`importScripts(${JSON.stringify(address)})`], { type: "text/javascript" });
  const relay = relays.get(address) ?? URL.createObjectURL(script);
  relays.set(address, relay);
  return new Worker(relay);
}
