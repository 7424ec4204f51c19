import { html } from "lit/html.js";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "./controls.js";

function open(dialog: Element | undefined): void {
  // Lit gives a reference before its element is in the page.
  queueMicrotask(() => {
    if (dialog instanceof HTMLDialogElement && dialog.isConnected) dialog.showModal();
  });
}

/** The dialog is modal for as long as it is rendered. */
export function dialog(kind: string, title: string, close: () => void, content: unknown) {
  // A press closes it, not a click, since dragging a text selection out of the dialog ends in a click on it.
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
