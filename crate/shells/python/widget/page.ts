// Holds what the widgets of one page share. Each runs a copy of this module, but the element is defined only once.

import { ask, type Model } from "./kernel.js";

interface View {
  model: Model;
  signal: AbortSignal;
}

interface Shared {
  views: View[];
  element?: Promise<unknown>;
}

const KEY = Symbol.for("roadlens.widgets");
const shared = ((globalThis as { [KEY]?: Shared })[KEY] ??= { views: [] });

/** Asks the newest widget that is on screen, since the kernel of an older one may have ended. */
export async function siteFile(name: string): Promise<File> {
  const view = shared.views.at(-1);
  if (!view) throw new Error("no widget is shown");
  try {
    const [file] = await ask(view.model, { want: "site", name }, view.signal);
    if (!file) throw new Error(`${name} is missing`);
    return file;
  } catch (error) {
    if (view.signal.aborted) return siteFile(name);
    throw error;
  }
}

async function importElement(): Promise<void> {
  const address = URL.createObjectURL(await siteFile("notebook.js"));
  await import(address).finally(URL.revokeObjectURL.bind(URL, address));
}

/** Lets a widget serve the site until its signal is aborted. It resolves once the element is defined. */
export async function join(view: View): Promise<void> {
  shared.views.push(view);
  view.signal.addEventListener("abort", () => (shared.views = shared.views.filter((other) => other !== view)));
  await (shared.element ??= importElement()).catch((error: unknown) => {
    shared.element = undefined;
    throw error;
  });
}
