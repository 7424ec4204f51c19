// Serves the baked module, which cannot wait for a promise, and so fetches its shards synchronously.

import { expose } from "comlink";
import init, { request } from "../../generated/baked.js";
import { BakedFileError, DAMAGED, whyNotFetched } from "../baked/file-error.js";
import { BAKED_FLAGS } from "../protocol.js";
import { moduleServer } from "./server.js";

const TIMEOUT_MS = 60_000;

let folder = "";
/** The module is left halfway by an error that is thrown through it, and so is not called again. */
let failure: Error | undefined;

function fail(path: string, problem: string): never {
  throw (failure = new BakedFileError(path, problem));
}

function fetchBakedFile(path: string): Uint8Array {
  const fetching = new XMLHttpRequest();
  try {
    fetching.open("GET", new URL(path, folder), false);
    [fetching.responseType, fetching.timeout] = ["arraybuffer", TIMEOUT_MS];
    fetching.send();
  } catch {
    fail(path, whyNotFetched(0));
  }
  return fetching.status === 200
    ? new Uint8Array(fetching.response as ArrayBuffer)
    : fail(path, whyNotFetched(fetching.status));
}

// The worker shell calls these by name.
Object.assign(globalThis, { fetchBakedFile, rejectBakedFile: (path: string) => fail(path, DAMAGED) });

const unlessFailed: typeof request = (...values) => {
  if (failure) throw failure;
  return request(...values) as unknown;
};

const bakedApi = {
  ...moduleServer({ init, request: unlessFailed }, BAKED_FLAGS).api,

  setFolder(address: string) {
    folder = address;
  },
};

export type BakedApi = typeof bakedApi;

expose(bakedApi);
