// The app, as it is served.

import "../roadlens.js";
import { startApp } from "./page.js";

const { library, showDrafts } = await startApp();
await Promise.all([library.followAddress(), showDrafts()]);
// After the first map, so that fetching the rest of the site does not delay it. Plain HTTP and some frames have none.
await Promise.allSettled([(async () => navigator.serviceWorker.register("service-worker.js"))()]);
