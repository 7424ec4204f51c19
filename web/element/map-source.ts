export type MapSource = Blob | URL | string;

/** What to call a source in a message. */
export function sourceName(source: MapSource): string {
  if (source instanceof Blob) return source instanceof File ? source.name : "The map";
  return String(source);
}

export async function fetchSource(source: MapSource, signal: AbortSignal): Promise<Blob> {
  if (source instanceof Blob) return source;
  const response = await fetch(source, { signal }).catch((cause: unknown) => {
    signal.throwIfAborted();
    throw new Error("it could not be fetched; the server may be down, or may not allow other sites to read it (CORS)", {
      cause,
    });
  });
  if (!response.ok) throw new Error(`the server answered ${String(response.status)} ${response.statusText}`.trim());
  return response.blob();
}
