import { html, nothing, render } from "lit/html.js";
import { icon } from "../../ui/icons.js";
import type { MapLoader } from "./map-loader.js";
import { forgetOverlays } from "./overlay-store.js";
import { forgetRecents, type Recent, recents } from "./recents.js";

export async function showRecents(holder: HTMLElement, loader: MapLoader): Promise<void> {
  const entry = ({ name, time, source }: Recent) =>
    html`<button popovertarget="recent-maps" @click=${() => loader.openLink({ ...source, options: {} })}>
      <b>${name}</b>
      <span class="quiet"
        >${source.maps[0] ?? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</span
      >
    </button>`;
  const forget = async () => {
    await Promise.all([forgetRecents(), forgetOverlays()]);
    await showRecents(holder, loader);
  };
  const all = await recents();
  const menu = html`<button popovertarget="recent-maps" aria-label="Recent maps" title="Recent maps">
      ${icon("down")}
    </button>
    <nav id="recent-maps" class="panel" popover aria-label="Recent maps">
      ${all.map(entry)}
      <button class="forget" @click=${forget}>Forget these, and their copies</button>
    </nav>`;
  render(all.length > 0 ? menu : nothing, holder);
}
