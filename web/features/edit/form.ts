import { html } from "lit/html.js";
import { live } from "lit/directives/live.js";
import type { Edit } from "../../engine/protocol.js";
import { chooser, iconButton } from "../../ui/controls.js";
import { itemLink } from "../../viewer/controls.js";
import type { Subject } from "./edit-target.js";
import type { Editing } from "./editing.js";
import type { Field } from "./entries.js";
import { EDIT } from "./queue.js";

/** Makes the controls for one item. */
export class Form {
  constructor(
    readonly editing: Editing,
    readonly subject: Subject,
  ) {}

  field(name: string): Field {
    return { map: this.subject.map, item: this.subject.id, name };
  }

  apply(edit: Edit): void {
    void this.editing.apply(this.subject.map, edit);
  }

  /** The field sends its text on Enter, or when it is left. A field without a `value` adds to a list. */
  text(
    label: string,
    value: string | undefined,
    edit: (text: string) => Edit | undefined,
    { name = label, placeholder = "", sendsOnLeaving = true } = {},
  ) {
    const [{ entries, ui }, field] = [this.editing, this.field(name)];
    const enter = ({ target: { value: text } }: { target: HTMLInputElement }) => {
      ui.dismiss(EDIT);
      entries.enter(field, text, () => edit(text.trim()));
    };
    const send = () => {
      if (sendsOnLeaving) entries.send(field, value === undefined);
    };
    const onKey = ({ key, isComposing }: KeyboardEvent) => {
      if (key === "Enter" && !isComposing) send();
      if (key !== "Escape") return;
      entries.discard(field);
      void ui.focus();
    };
    return html`<input
      type="text"
      aria-label=${label}
      placeholder=${placeholder}
      autocomplete="off"
      spellcheck="false"
      .value=${live(entries.textOf(field) ?? value ?? "")}
      @input=${enter}
      @keydown=${onKey}
      @focusout=${send}
    />`;
  }

  choice(label: string, titles: Record<string, string>, value: string, edit: (chosen: string) => Edit | undefined) {
    const [{ entries }, field] = [this.editing, this.field(label)];
    return chooser(label, titles, entries.textOf(field) ?? value, (chosen) => {
      entries.enter(field, chosen, () => edit(chosen));
      entries.send(field);
    });
  }

  removable(id: string, verb: string, edit: Edit) {
    const button = iconButton("close", `${verb} ${id}`, this.apply.bind(this, edit));
    return html`<span class="removable">${itemLink(this.subject.map, id)}${button}</span>`;
  }
}
