/** A file of a baked map cannot be used. Between workers an error keeps only its name and its message. */
export class BakedFileError extends Error {
  override name = "BakedFileError";

  /** `problem` follows the file's path in a sentence. */
  constructor(path: string, problem: string) {
    super(`${path} ${problem}`);
  }
}

export const isBakedFileError = (error: unknown): error is Error =>
  error instanceof Error && error.name === "BakedFileError";

export const pathIn = ({ message }: Error) => message.split(" ", 1).join();

export const DAMAGED = "is damaged";

/** A status of 0 stands for no answer. */
export const whyNotFetched = (status: number) =>
  status === 0 ? "could not be fetched" : status === 404 ? "is missing" : `was refused with ${String(status)}`;

/** A file that has failed is asked for this often, for as long as it is needed. */
export const RETRY_MS = 5000;
