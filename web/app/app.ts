// Starts the app, whether it is served or inside a saved HTML file.

import "../features/app.js";
import { IS_SAVED_PAGE } from "../assets.js";
import { isTooOld } from "../util/browser-support.js";
import { type RunningViewer, startViewer } from "../viewer/start.js";
import { ViewerElement } from "../viewer/viewer-element.js";
import { copyBlobsIfNeeded } from "./blob-copies.js";
import { settingsStore } from "./stored-settings.js";

/** The app's page offers scripts the element's methods and events, but takes its options from the address. */
class AppElement extends ViewerElement {
  override readonly running = startViewer(this.root, settingsStore);

  protected start(): Promise<RunningViewer> {
    return Promise.resolve(this.running);
  }

  disconnectedCallback(): void {
    this.running.viewer.disconnect();
  }
}

if (isTooOld()) document.querySelector("#too-old")?.removeAttribute("hidden");
else {
  copyBlobsIfNeeded();
  customElements.define("road-lens", AppElement);
  const { viewer, started } = (document.querySelector<HTMLElement>("road-lens") as AppElement).running;
  viewer.connect();
  await started;
  // Caching the site waits for the first map, so as not to delay it. Plain HTTP and some frames have no service workers.
  if (!IS_SAVED_PAGE) await Promise.allSettled([(async () => navigator.serviceWorker.register("service-worker.js"))()]);
}
