// In WebKit, the workers of a page that is opened from disk may read no blob. So that page sends them the bytes.

import type { BlobCopy } from "../engine/worker/host.js";

type Port = Worker | MessagePort;
type Post = (this: Port, message: unknown, transfer?: Transferable[]) => void;

const isPlain = (value: unknown): value is object =>
  Array.isArray(value) || (value instanceof Object && value.constructor === Object);

const hasBlobs = (value: unknown): boolean =>
  value instanceof Blob || (isPlain(value) && Object.values(value).some(hasBlobs));

/** A blob that cannot be read here either is sent as it is, so that the worker reports it. */
async function copyOf(blob: Blob): Promise<Blob | BlobCopy> {
  const name = blob instanceof File ? blob.name : "";
  return blob.arrayBuffer().then(
    (bytes) => ({ name, size: blob.size, content: new Uint8Array(bytes) }),
    () => blob,
  );
}

async function withCopies(value: unknown): Promise<unknown> {
  if (value instanceof Blob) return copyOf(value);
  if (!isPlain(value) || !hasBlobs(value)) return value;
  const parts = await Promise.all(Object.values(value).map(withCopies));
  return Array.isArray(value) ? parts : Object.fromEntries(Object.keys(value).map((key, index) => [key, parts[index]]));
}

export function copyBlobsIfNeeded(): void {
  // Only a worker could test the fault itself, and too late.
  if (self.origin !== "null" || !navigator.vendor.startsWith("Apple")) return;
  // The messages of a port keep their order.
  const queues = new WeakMap<Port, Promise<unknown>>();
  for (const prototype of [Worker.prototype, MessagePort.prototype] as { postMessage: Post }[]) {
    const post = prototype.postMessage;
    prototype.postMessage = function (message, transfer) {
      const earlier = queues.get(this);
      if (!earlier && !hasBlobs(message)) {
        post.call(this, message, transfer);
        return;
      }
      const sent = Promise.all([withCopies(message), earlier]).then(([copy]) => {
        post.call(this, copy, transfer);
      });
      queues.set(this, Promise.allSettled([sent]));
    };
  }
}
