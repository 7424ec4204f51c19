/** For the browser's stores, which may be full or refused, each in a way of its own. */
export async function orNothing<T>(use: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}
