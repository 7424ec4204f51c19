// Fetches a map from an address, and says what to do where that fails.

const MAX_BYTES = 2 ** 30;
const DROP_IT = "download the map and drop it here";

/** A server gets this long to start its answer. */
const TIMEOUT_MS = 120_000;

/** A download is kept in blobs of about this size. */
const PART_BYTES = 2 ** 19;

type Init = RequestInit & {
  signal: AbortSignal;
  timeoutMs?: number;
  /** Gets all that has arrived so far, again and again. */
  onPartial?: (parts: readonly Blob[]) => void;
};

export const isLoopback = ({ hostname }: URL) => /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);

export function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Turns the address of a file's page on GitHub or GitLab into one from which other sites may read the file. */
export function contentAddress(page: URL): URL {
  const github =
    /^(www\.)?github\.com$/.test(page.hostname) && /^(\/[^/]+\/[^/]+)\/(?:blob|raw)(\/.+)/.exec(page.pathname);
  if (github) return new URL(github.slice(1).join(""), "https://raw.githubusercontent.com");
  const gitlab = /^\/(.+?)\/-\/(?:blob|raw)\/([^/]+)\/(.+)/.exec(page.pathname);
  if (!gitlab) return page;
  const [project = "", ref = "", path = ""] = gitlab.slice(1).map((part) => encodeURIComponent(decoded(part)));
  return new URL(`/api/v4/projects/${project}/repository/files/${path}/raw?ref=${ref}&lfs=true`, page);
}

/** Returns where GitHub keeps the content of a file that is in Git LFS. */
function lfsAddress({ hostname, pathname, search }: URL): URL | undefined {
  const isGitHub = hostname === "raw.githubusercontent.com";
  return isGitHub ? new URL(`/media${pathname}${search}`, "https://media.githubusercontent.com") : undefined;
}

/** The map may exist, but its server cannot be reached now. */
export class Unreachable extends Error {
  /** `reason` says why in a few words, and `advice` what to do. */
  constructor(
    readonly reason: string,
    advice: string,
  ) {
    super(`${reason}. ${advice}`);
  }
}

function whyRefused(status: number): Error {
  const answer = `the server answered ${String(status)}`;
  if (status === 404) return new Error(`${answer}, not found. Check the address; if the file is private, ${DROP_IT}`);
  return status === 401 || status === 403
    ? new Error(`${answer}, and wants a login. Instead, ${DROP_IT}`)
    : new Unreachable(answer, "Try again later");
}

/** A page is not told why a request failed, but an opaque request shows whether the server is there. */
async function whyFailed(target: URL, { signal }: Init): Promise<Error> {
  if (!navigator.onLine && !isLoopback(target))
    return new Unreachable("this browser is offline", "Try again once it is online");
  const over = new AbortController();
  const probe = {
    mode: "no-cors",
    credentials: "omit",
    cache: "no-store",
    signal: AbortSignal.any([signal, over.signal]),
  } as const;
  const isThere = target.origin !== location.origin && (await fetch(target, probe).then(Boolean, () => false));
  over.abort();
  signal.throwIfAborted();
  return isThere
    ? new Error(
        `the server does not allow other sites to read it (CORS). Have it send Access-Control-Allow-Origin, or ${DROP_IT}`,
      )
    : new Unreachable("the server could not be reached", "Check the network, and try again");
}

const overLimit = () => new Error(`it is over the limit of ${String(MAX_BYTES / 2 ** 30)} GiB`);

async function download({ body }: Response, { signal, onPartial }: Init): Promise<Blob> {
  const [reader, parts] = [body?.getReader(), [] as Blob[]];
  let chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let [size, kept] = [0, 0]; ;) {
    const chunk = await reader?.read().catch(() => {
      signal.throwIfAborted();
      throw new Unreachable("the connection broke off", "Try again");
    });
    if (!chunk?.value) return new Blob([...parts, ...chunks]);
    chunks.push(chunk.value);
    size += chunk.value.length;
    if (size > MAX_BYTES) {
      void reader?.cancel();
      throw overLimit();
    }
    if (size - kept < PART_BYTES) continue;
    parts.push(new Blob(chunks));
    [chunks, kept] = [[], size];
    onPartial?.(parts);
  }
}

async function fetchContent(target: URL, init: Init): Promise<{ content: Blob; from: URL }> {
  const silence = new AbortController();
  const timer = setTimeout(() => {
    silence.abort(new Unreachable("the server does not answer", "Try again later"));
  }, init.timeoutMs ?? TIMEOUT_MS);
  const signal = AbortSignal.any([init.signal, silence.signal]);
  const fail = async (): Promise<never> => {
    signal.throwIfAborted();
    throw await whyFailed(target, init);
  };
  // The cache is always revalidated, since the map may be being edited.
  const response = await fetch(target, { ...init, signal, cache: "no-cache" })
    .catch(fail)
    .finally(clearTimeout.bind(null, timer));
  const isTooLarge = Number(response.headers.get("content-length")) > MAX_BYTES;
  if (!response.ok || isTooLarge) {
    void response.body?.cancel();
    throw response.ok ? overLimit() : whyRefused(response.status);
  }
  const content = await download(response, init);
  const start = await content.slice(0, 1000).text();
  if (/<!doctype html|<html[\s>]/i.test(start))
    throw new Error(`the address gives a web page. Use the address of the raw file, or ${DROP_IT}`);
  if (!start.startsWith("version https://git-lfs")) return { content, from: new URL(response.url || target) };
  const stored = lfsAddress(target);
  if (stored) return fetchContent(stored, init);
  throw new Error(
    "the server has only a Git LFS pointer in place of the map. Run git lfs pull in a clone, and drop the file here",
  );
}

const folders = new WeakMap<File, URL>();

/** Returns where the files beside a fetched one can be fetched. */
export const folderOf = (file: File) => folders.get(file);

export async function fetchMap(address: URL, init: Init): Promise<File> {
  const target = contentAddress(address);
  if (location.protocol === "https:" && target.protocol === "http:" && !isLoopback(target)) {
    throw new Error(`a page on https may not fetch from plain http. Use an https address, or ${DROP_IT}`);
  }
  const isNamed = /^https?:/.test(address.protocol);
  const { content, from } = await fetchContent(target, init);
  const file = new File([content], isNamed ? decoded(address.pathname.split("/").at(-1) ?? "") : "");
  // A redirect to another name is to a store, which has no folders.
  const named = isNamed && [from, target].find(({ pathname }) => pathname.endsWith(`/${file.name}`));
  if (named) folders.set(file, new URL(".", named));
  return file;
}
