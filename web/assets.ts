// The files that the viewer fetches. In a saved page they are data addresses, and the large ones are packed.

export const ASSETS = {
  engine: new URL(ENGINE_ADDRESS, import.meta.url),
  webgl: new URL(WEBGL_ADDRESS, import.meta.url),
  webgpu: new URL(WEBGPU_ADDRESS, import.meta.url),
  worker: new URL(WORKER_ADDRESS, import.meta.url),
  savedPage: new URL(SAVED_PAGE_ADDRESS, import.meta.url),
};

export async function fetchAsset(name: keyof typeof ASSETS): Promise<ArrayBuffer> {
  const response = await fetch(ASSETS[name]);
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  const isPacked = ASSETS[name].href.startsWith("data:application/gzip");
  return (
    isPacked ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response
  ).arrayBuffer();
}
