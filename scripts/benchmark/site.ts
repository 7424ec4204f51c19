// Serves the contenders as they are, with a probe before each worker's script.

import { readFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import { folder, serve } from "../lib/server.ts";
import { BAKED_FOLDER } from "./maps.ts";

export function probeScript(name: "page" | "worker"): string {
  const entryPoints = [`scripts/benchmark/probes/${name}.ts`];
  return buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0]?.text ?? "";
}

/** A browser's own means of adding a script do not reach workers. */
function withWorkerProbe(path: string): RequestListener {
  const [plain, script] = [folder(path), probeScript("worker")];
  return (request, response) => {
    if (request.headers["sec-fetch-dest"] !== "worker") {
      plain(request, response);
      return;
    }
    readFile(`${path}/${basename(request.url ?? "")}`, "utf8").then(
      (own) => response.setHeader("content-type", "text/javascript").end(script + own),
      () => response.writeHead(404).end(),
    );
  };
}

export const serveContenders = (peerFolder: string | undefined) =>
  serve({
    "/roadlens/": withWorkerProbe("dist"),
    "/engine/": folder("target/engine"),
    "/baked/": folder(BAKED_FOLDER),
    "/floor/": folder("target/floor"),
    ...(peerFolder ? { "/peer/": folder(peerFolder) } : {}),
  });
