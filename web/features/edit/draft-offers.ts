import { html, render } from "lit/html.js";
import { abandonedDrafts, discardDraft, type Draft } from "./drafts.js";

const MAX_OFFERED = 3;

/** `restore` returns whether it succeeded. A draft is offered at every visit until it is restored or discarded. */
export async function offerDrafts(holder: HTMLElement, restore: (draft: Draft) => Promise<boolean>): Promise<void> {
  let drafts = await abandonedDrafts();
  const withdraw = (draft: Draft) => {
    drafts = drafts.filter((other) => other !== draft);
    show();
  };
  const offer = (draft: Draft) => {
    const take = async () => {
      withdraw(draft);
      if (await restore(draft)) return;
      drafts = [draft, ...drafts];
      show();
    };
    // The next offer moves under the pointer, so a double click must not discard that too.
    const discard = async ({ detail }: MouseEvent) => {
      if (detail > 1) return;
      withdraw(draft);
      await discardDraft(draft.id);
    };
    const time = new Date(draft.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return html`<div role="group" aria-label=${draft.name}>
      <p><b>${draft.name}</b> has unsaved edits <span class="quiet">from ${time}</span></p>
      <button class="restore" @click=${take}>Restore</button>
      <button @click=${discard}>Discard</button>
    </div>`;
  };
  function show(): void {
    holder.hidden = drafts.length === 0;
    render(drafts.slice(0, MAX_OFFERED).map(offer), holder);
  }
  show();
}
