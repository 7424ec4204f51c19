/** Wraps a use of the browser's stores, each of which may be full or refused in its own way. */
export async function orNothing<T>(use: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}
