// Offers a few uses of the sample town, on the first visit and in the Help menu.

import { html, render } from "lit/html.js";
import { IS_SAVED_PAGE } from "../../assets.js";
import { pageElement } from "../../ui/page-element.js";
import { watch } from "../../util/reactive.js";
import { attempt } from "../../viewer/attempt.js";
import { type Action, registerFeature } from "../../viewer/feature.js";
import type { Viewer } from "../../viewer/viewer.js";
import { checkerOf } from "../findings/checker.js";
import { SAMPLE } from "../loader/link-files.js";
import { loaderOf } from "../loader/map-loader.js";
import { sourceOf } from "../source/source-view.js";

/** This version of the sample town has a few changes, one of which breaks a link. */
const NEXT_VERSION = "sample-town-2.xodr";

async function showBrokenLink(viewer: Viewer): Promise<void> {
  viewer.ui.changeForNow({ tab: "findings" });
  await loaderOf(viewer).openLink({ maps: [NEXT_VERSION], options: {} }, true);
  const checker = checkerOf(await viewer.settled());
  await checker.check();
  const gravest = checker.findings.shown[0]?.findings[0];
  if (gravest) await checker.visit(gravest);
}

function opening(maps: string[], options: Record<string, string>) {
  return async (viewer: Viewer) => {
    viewer.ui.changeForNow({ tab: "none" });
    await loaderOf(viewer).openLink({ maps, options }, true);
    await sourceOf(await viewer.settled()).setOpen(false);
  };
}

const EXAMPLES = Object.entries({
  "A broken link": showBrokenLink,
  "Two versions": opening([NEXT_VERSION], { compare: SAMPLE }),
  "A recorded drive": opening([], { overlays: "sample-drive.csv" }),
});

function show(example: (viewer: Viewer) => Promise<void>, viewer: Viewer): Promise<unknown> {
  viewer.ui.isUnfolded = true;
  return attempt(viewer.ui, () => example(viewer));
}

/** The invitation is shown over the sample town, until the user does something with it. */
function invite(viewer: Viewer): void {
  const invitation = pageElement("#invitation", HTMLElement);
  const buttons = EXAMPLES.map(
    ([title, example]) => html`<button @click=${() => show(example, viewer)}>${title}</button>`,
  );
  render(buttons, pageElement("#examples", HTMLElement));
  viewer.showListeners.push(() => (invitation.hidden = !loaderOf(viewer).showsSample));
  viewer.ui.root.host.addEventListener("select", () => (invitation.hidden = true));
  watch(() => {
    if (viewer.maps.current?.states.some(({ sharedOverlays }) => sharedOverlays?.length)) invitation.hidden = true;
  });
}

const action = ([title, example]: (typeof EXAMPLES)[number]): Action => ({
  group: "Help",
  order: 40,
  title: `Example: ${title.toLowerCase()}`,
  isInMenu: true,
  run: (_, viewer) => show(example, viewer),
});

if (!IS_SAVED_PAGE) registerFeature({ start: invite, actions: EXAMPLES.map(action) });
