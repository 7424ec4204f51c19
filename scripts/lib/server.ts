import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const HOST = "127.0.0.1";

export const folder = (path: string): RequestListener => sirv(path, { dev: true });

/** Serves each handler under its path prefix, the first match winning. Port 0 takes any free one. */
export async function serve(
  routes: Record<string, RequestListener>,
  port = 0,
): Promise<{ address: string; server: Server }> {
  const server = createServer((request, response) => {
    // Another site can point its own name at this machine to read the user's map.
    const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "");
    const [prefix, handler] = Object.entries(routes).find(([prefix]) => request.url?.startsWith(prefix)) ?? [];
    if (!isLocal || !prefix || !handler) {
      response.writeHead(isLocal ? 404 : 403).end();
      return;
    }
    request.url = request.url?.slice(prefix.length - 1);
    handler(request, response);
  });
  await once(server.listen(port, HOST), "listening");
  return { address: `http://${HOST}:${String((server.address() as AddressInfo).port)}`, server };
}
