/** By address: the query under which it last came, or is to be asked for next. */
const attempts = new Map<string, number>();

/**
 * For a part of the viewer that is fetched when it is needed. Chromium keeps the failure of an import for as long as the
 * page lives, and names the address in its message, so that address is asked for under a new query.
 */
export async function importAgain<T>(attempt: Promise<T>): Promise<T> {
  try {
    return await attempt;
  } catch (error) {
    const [, address] = /dynamically imported module: (https?:\S+)$/.exec((error as Error).message) ?? [];
    if (!address) throw error;
    const again = new URL(address);
    const number = attempts.get(address) ?? 1;
    again.searchParams.set("attempt", String(number));
    return (import(again.href) as Promise<T>).catch((cause: unknown) => {
      attempts.set(address, number + 1);
      throw cause;
    });
  }
}
