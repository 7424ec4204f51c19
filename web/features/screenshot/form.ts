// Offers a picture at a chosen size.

import { html, nothing } from "lit/html.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import type { Viewer } from "../../viewer/viewer.js";
import { MAX_SIDE, savePicture } from "./pictures.js";

class PictureChoice {
  readonly size = { width: 1280, height: 720, scale: 2 };
  @reactive accessor isSaving = false;
  @reactive accessor failure: string | undefined;
}

const choiceOf = perOwner<Viewer, PictureChoice>(() => new PictureChoice());

export function pictureForm(viewer: Viewer) {
  const choice = choiceOf(viewer);
  const field = (name: keyof PictureChoice["size"], label: string) => {
    const change = ({ target }: { target: HTMLInputElement }) => (choice.size[name] = target.valueAsNumber);
    return html`<label
      ><span class="caption">${label}</span>
      <input type="number" min="1" max=${MAX_SIDE} .value=${String(choice.size[name])} @input=${change}
    /></label>`;
  };
  const button = (format: "png" | "svg") => {
    const save = async () => {
      if (choice.isSaving) return;
      [choice.isSaving, choice.failure] = [true, undefined];
      choice.failure = await savePicture(viewer, { format, ...choice.size });
      choice.isSaving = false;
    };
    return html`<button class="action" aria-busy=${choice.isSaving} @click=${save}>
      Save ${format.toUpperCase()}
    </button>`;
  };
  return html`<div class="prose" role="group" aria-label="Picture">
    <div class="entry picture-size">
      ${field("width", "Width")} ${field("height", "Height")} ${field("scale", "Scale")} ${button("png")}
      ${button("svg")}
    </div>
    <p class="quiet">
      A picture has the marks, legend and scale bar. An SVG is seen from above, without cars or overlays.
    </p>
    ${choice.failure ? html`<p class="caution" role="alert">${choice.failure}</p>` : nothing}
  </div>`;
}
