import { html, nothing } from "lit/html.js";
import { download } from "../../io/download.js";
import { embedCode } from "../../io/embed-code.js";
import { isLoopback } from "../../io/fetch-map.js";
import { checkbox, chip } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { amount, counted } from "../../ui/format.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";
import type { Viewer } from "../../viewer/viewer.js";
import { pictureForm } from "../screenshot/form.js";
import { comparedOf, overlaysOf } from "./payload.js";
import type { Sharing } from "./sharing.js";
import { viewerAddress } from "./viewer-address.js";

/** The strictest chat tools are reported to cut a message here. */
const CHAT_CHARACTERS = 2000;

const warning = (text: string) => html`<p class="caution">${text}</p>`;

function scope(sharing: Sharing, { format }: OpenMap) {
  const choose = (isPart: boolean) => () => {
    [sharing.isPart, sharing.takesOverlays] = [isPart, sharing.takesOverlays && !isPart];
    void sharing.renew();
  };
  if (!sharing.offersPart) {
    const hint = html`<div class="prose">
      <p class="quiet">To share a part alone, first select it or plan a route.</p>
    </div>`;
    return format.capabilities.canCut ? hint : nothing;
  }
  const part = sharing.isPart && sharing.link !== undefined ? sharing.part : undefined;
  const unit = format.capabilities.hasRoads ? "road" : "lanelet";
  const save = () => {
    if (part) download(part.file, part.file.name);
  };
  return html`<div class="prose">
    <div class="chips" role="group" aria-label="What to share">
      ${chip("The whole map", !sharing.isPart, choose(false))} ${chip("Share this part", sharing.isPart, choose(true))}
    </div>
    ${
      part
        ? html`<p class="quiet">
            The selection and its neighbours: ${counted(part.count, unit)}.
            <button class="link" @click=${save}>Save as a map</button>
          </p>`
        : nothing
    }
  </div>`;
}

function overlayChoice(sharing: Sharing, map: OpenMap) {
  const { length } = overlaysOf(map);
  const choose = (isOn: boolean) => {
    sharing.takesOverlays = isOn;
    void sharing.renew();
  };
  if (length === 0) return nothing;
  return html`<div class="prose">
    ${checkbox(`With ${counted(length, "overlay")}`, sharing.takesOverlays, choose)}
  </div>`;
}

function linkPart({ link, offersPart, isPart }: Sharing, ui: UiState) {
  if (link === undefined) return html`<p class="quiet">Making the link…</p>`;
  if (link instanceof Error) return warning(link.message);
  const address = new URL(link);
  const holdsMap = !address.searchParams.has("map");
  const otherWay = offersPart && !isPart ? "Share this part, or send the HTML file." : "The HTML file is safer there.";
  const selectAll = ({ target }: { target: HTMLInputElement }) => {
    target.select();
  };
  return html`<div class="entry">
      <input readonly aria-label="Link" .value=${link} @focus=${selectAll} />
      <button class="action main" @click=${() => ui.copy(link, "the link")}>Copy link</button>
    </div>
    <p class="quiet">
      ${amount(link.length)} characters.
      ${holdsMap ? "The map is inside the link, and reaches no server." : "It names the map's address."}
      ${!holdsMap && address.hash.startsWith("#data=") ? "Your other files are inside it, and reach no server." : nothing}
    </p>
    ${link.length > CHAT_CHARACTERS ? warning(`Chat tools may cut a link of over ${amount(CHAT_CHARACTERS)} characters. ${otherWay}`) : nothing}
    ${isLoopback(address) ? warning("This link works only on this machine. Send the HTML file, or name a hosted viewer below.") : nothing}`;
}

function viewerSetting(sharing: Sharing, ui: UiState) {
  const change = ({ target }: { target: HTMLInputElement }) => {
    if (!target.reportValidity()) return;
    ui.change({ viewer: target.value.trim() });
    void sharing.renew();
  };
  return html`<label class="prose"
    ><span class="caption">Viewer URL</span>
    <input
      type="url"
      pattern="[hH][tT][tT][pP][sS]?://.+"
      title="An address that starts with https:// or http://"
      placeholder=${viewerAddress(ui)?.href ?? "https://…"}
      .value=${ui.settings.viewer}
      @change=${change}
  /></label>`;
}

export function shareDialog(sharing: Sharing, map: OpenMap, viewer: Viewer) {
  const { ui } = map;
  const { link, isSaving, failure } = sharing;
  const copyCode = () => typeof link === "string" && ui.copy(embedCode(link), "the embed code");
  const content = html`<div class="facts">
    ${scope(sharing, map)} ${overlayChoice(sharing, map)}
    ${comparedOf(map) && !sharing.isPart ? html`<p class="prose">The old version goes with it, until you close the comparison.</p>` : nothing}
    <div class="prose" aria-live="polite">${linkPart(sharing, ui)}</div>
    <div class="prose">
      <div class="entry">
        <button class="action" ?disabled=${isSaving} @click=${() => sharing.savePage()}>Save as one HTML file</button>
        <button class="action" ?disabled=${typeof link !== "string"} @click=${copyCode}>Copy embed code</button>
      </div>
      <p class="quiet">The file holds viewer, map and view, and opens from disk with no network.</p>
      ${failure ? warning(failure) : nothing}
    </div>
    ${pictureForm(viewer)} ${ui.isApp ? viewerSetting(sharing, ui) : nothing}
    <p class="toast" role="status">${ui.toast || nothing}</p>
  </div>`;
  return dialog("form-dialog", "Share", ui.closeDialog.bind(ui), content);
}
