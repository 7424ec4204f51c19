// The files that the viewer fetches. In a saved page they are data addresses, and the large ones are packed.

import { XzReadableStream } from "xz-decompress";
import { nextTask } from "./util/next-task.js";

export const ASSETS = {
  engine: new URL(ENGINE_ADDRESS, import.meta.url),
  engineWorker: new URL(ENGINE_WORKER_ADDRESS, import.meta.url),
  baked: new URL(BAKED_ADDRESS, import.meta.url),
  bakedWorker: new URL(BAKED_WORKER_ADDRESS, import.meta.url),
  traffic: new URL(TRAFFIC_ADDRESS, import.meta.url),
  trafficWorker: new URL(TRAFFIC_WORKER_ADDRESS, import.meta.url),
  tools: new URL(TOOLS_ADDRESS, import.meta.url),
  toolsWorker: new URL(TOOLS_WORKER_ADDRESS, import.meta.url),
  review: new URL(REVIEW_ADDRESS, import.meta.url),
  reviewWorker: new URL(REVIEW_WORKER_ADDRESS, import.meta.url),
  webgl: new URL(WEBGL_ADDRESS, import.meta.url),
  webgpu: new URL(WEBGPU_ADDRESS, import.meta.url),
  epsg: new URL(EPSG_ADDRESS, import.meta.url),
  encodings: new URL(ENCODINGS_ADDRESS, import.meta.url),
  savedPage: new URL(SAVED_PAGE_ADDRESS, import.meta.url),
};

export const IS_SAVED_PAGE = ASSETS.engine.protocol === "data:";

/** Passes on one chunk in each task, so that unpacking does not stall the page. */
const paced = () =>
  new TransformStream<Uint8Array, Uint8Array>({
    async transform(chunk, controller) {
      await nextTask();
      controller.enqueue(chunk);
    },
  });

/** Two modules are most of an embed's download. As xz they are a quarter smaller than a host's gzip would make them. */
function unpacked(name: keyof typeof ASSETS, body: NonNullable<Response["body"]>): ReadableStream {
  if (name === "engine" || name === "webgpu") return new XzReadableStream(body).pipeThrough(paced());
  const isGzip = ASSETS[name].href.startsWith("data:application/gzip");
  return isGzip ? body.pipeThrough(new DecompressionStream("gzip")) : body;
}

export async function fetchAsset(name: keyof typeof ASSETS): Promise<ArrayBuffer> {
  const { ok, status, body } = await fetch(ASSETS[name]);
  if (!ok || !body) throw new Error(`the server answered ${String(status)}`);
  return new Response(unpacked(name, body)).arrayBuffer();
}

/** A worker fetches each of these tables when a map first needs it. */
export type Tables = Record<"epsg" | "encodings", string | Blob>;

let tables: Promise<Tables> | undefined;

/** Returns their addresses. A worker cannot unpack those of a saved page, and gets them as blobs. */
export function tableSources(): Promise<Tables> {
  const source = async (name: keyof Tables) => (IS_SAVED_PAGE ? new Blob([await fetchAsset(name)]) : ASSETS[name].href);
  return (tables ??= Promise.all([source("epsg"), source("encodings")]).then(([epsg, encodings]) => ({
    epsg,
    encodings,
  })));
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
