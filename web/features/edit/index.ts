import { IS_SAVED_PAGE } from "../../assets.js";
import { pageElement } from "../../ui/page-element.js";
import { registerFeature } from "../../viewer/feature.js";
import { lazyTool } from "../../viewer/lazy-tool.js";
import { isTyping } from "../../viewer/shortcuts.js";
import type { Viewer } from "../../viewer/viewer.js";
import { offerDrafts } from "./draft-offers.js";
import type { Draft } from "./drafts.js";

const { actions, parts, toolOf } = lazyTool({
  action: { group: "Edit", order: 10, title: "Edit", key: "E", keywords: "change mend fix" },
  orders: { left: 50, "inspector-facts": 10, overlay: 20, below: 10 },
  load: async (viewer) => new (await import("./edit-tool.js")).EditTool(viewer),
});

/** These keys work wherever the focus is in the page, so that Ctrl+S never saves the page instead. */
function onKey(viewer: Viewer, event: KeyboardEvent): void {
  const [map, editor] = [viewer.maps.shown, toolOf(viewer)];
  if (!map || event.defaultPrevented) return;
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || isTyping(event));
  if (isPlain && event.key.toUpperCase() === "E") void editor.toggle();
  else if (!editor.tool?.takeKey(event, map)) return;
  event.preventDefault();
}

registerFeature({
  actions,
  parts,
  shortcuts: [
    { group: "Edit", order: 20, title: "Undo, redo", keys: { "Ctrl+Z": null, "Ctrl+Y": null } },
    { group: "Edit", order: 30, title: "Save", keys: { "Ctrl+S": null } },
  ],
  async start(viewer) {
    addEventListener("keydown", onKey.bind(null, viewer));
    addEventListener("beforeunload", (event) => {
      if (viewer.maps.all.some(({ isUnsaved }) => isUnsaved)) event.preventDefault();
    });
    const restore = async (draft: Draft) => (await (await toolOf(viewer).load())?.restore(draft)) ?? false;
    if (!IS_SAVED_PAGE) await offerDrafts(pageElement("#drafts", HTMLElement), restore);
  },
});
