// Lends files and a blob to a wasm module, which cannot wait for a promise.

/** Only workers have this class. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export type Progress = (fraction: number) => void;

/** Browsers have these errors for a file that is no longer what it was when it was chosen, and for one without access. */
const WHY_UNREADABLE: Partial<Record<string, string>> = {
  NotFoundError: "has been changed or moved",
  NotReadableError: "has been changed or moved, or may not be read",
};

function read(file: Blob, start: number, end: number): Uint8Array {
  try {
    const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, end)));
    if (bytes.length !== end - start) throw new DOMException("", "NotFoundError");
    return bytes;
  } catch (cause) {
    const { name, message } = cause as Error;
    const subject = file instanceof File && file.name ? file.name : "the file";
    throw new Error(`${subject} ${WHY_UNREADABLE[name] ?? `cannot be read (${message})`}`, { cause });
  }
}

/** A page sends this in place of a blob that its workers may not read. */
export interface BlobCopy {
  name: string;
  size: number;
  content: Uint8Array;
}

/** The worker shell calls these members by name, also after the request that the file came with. */
export const lent = (file: Blob | BlobCopy) => ({
  name: "name" in file ? file.name : "",
  size: file.size,
  read: (start: number, end: number) =>
    "content" in file ? file.content.subarray(start, end) : read(file, start, end),
});

/** Serves one request. The worker shell calls these members by name. */
export class RequestHost {
  readonly files: ReturnType<typeof lent>[];
  readonly #written: Blob[] = [];

  constructor(
    files: (Blob | BlobCopy)[],
    readonly progress: Progress,
  ) {
    this.files = files.map(lent);
  }

  write(piece: Uint8Array<ArrayBuffer>): void {
    this.#written.push(new Blob([piece]));
  }

  get blob(): Blob {
    return new Blob(this.#written);
  }
}
