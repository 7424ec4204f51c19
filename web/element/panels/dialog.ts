import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "./controls.js";

function open(dialog: Element | undefined): void {
  // A reference is given before its element is in the page.
  queueMicrotask(() => {
    if (dialog instanceof HTMLDialogElement && dialog.isConnected) dialog.showModal();
  });
}

/** It is modal for as long as it is rendered. */
export function dialog(kind: string, title: string, close: () => void, content: unknown) {
  // A press, since a selection that is dragged out of the dialog ends in a click on it.
  const closeFromOutside = ({ target, currentTarget }: Event) => {
    if (target === currentTarget) close();
  };
  return html`<dialog
    class="panel ${kind}"
    aria-label=${title}
    ${ref(open)}
    @close=${close}
    @pointerdown=${closeFromOutside}
  >
    <header>
      <h2>${title}</h2>
      ${iconButton("close", "Close", close)}
    </header>
    ${content}
  </dialog>`;
}
