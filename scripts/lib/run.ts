// Serves dist/, and the map named on the command line.

import { createReadStream } from "node:fs";
import type { RequestListener } from "node:http";
import { basename } from "node:path";
import { folder, serve } from "./server.ts";

const USUAL_PORT = 8710;

const map = process.argv[2];
const sendMap: RequestListener = (_, response) => {
  createReadStream(map ?? "")
    .on("error", () => response.writeHead(404).end())
    .pipe(response);
};
const routes = { "/map/": sendMap, "/": folder("dist") };
const { address } = await serve(routes, USUAL_PORT).catch(() => serve(routes));
const query = map ? `?${new URLSearchParams({ map: `map/${encodeURIComponent(basename(map))}` }).toString()}` : "";
console.log(`Roadlens is at ${address}/${query}`);
