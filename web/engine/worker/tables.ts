// Gives a wasm module the tables that few maps need. It cannot wait for a promise.

import type { Tables } from "../../assets.js";
import { lent } from "./host.js";

function fetchNow(source: Tables[keyof Tables], what: string): Uint8Array<ArrayBuffer> {
  if (typeof source !== "string") return lent(source).read(0, source.size).slice();
  const request = new XMLHttpRequest();
  try {
    request.open("GET", source, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`the server answered ${String(request.status)}`);
  } catch (cause) {
    throw new Error(`${what} could not be fetched`, { cause });
  }
  return new Uint8Array(request.response as ArrayBuffer);
}

/** The worker shell calls these functions by name. A table comes whole, so the server does not learn where a map lies. */
export const tableLoaders = ({ epsg, encodings }: Tables) => ({
  fetchEpsgTable: () => new TextDecoder().decode(fetchNow(epsg, "the table of EPSG codes")),
  // Starting this module writes its data into the memory.
  loadEncodingTables: (memory: WebAssembly.Memory) =>
    new WebAssembly.Instance(new WebAssembly.Module(fetchNow(encodings, "the tables for its encoding")), {
      engine: { memory },
    }),
});
