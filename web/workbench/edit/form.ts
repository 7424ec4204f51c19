import { html } from "lit";
import { live } from "lit/directives/live.js";
import { chooser, iconButton, laneLink } from "../../element/panels/controls.js";
import type { Edit } from "../../generated/Edit.js";
import type { Editing, Subject } from "./editing.js";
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

  /** It sends its text at Enter, or when it is left. One without a `value` adds to a list. */
  text(
    label: string,
    value: string | undefined,
    edit: (text: string) => Edit | undefined,
    { name = label, placeholder = "", sendsOnLeaving = true } = {},
  ) {
    const [{ entries, desk }, field] = [this.editing, this.field(name)];
    const enter = ({ target: { value: text } }: { target: HTMLInputElement }) => {
      desk.retract(EDIT);
      entries.enter(field, text, () => edit(text.trim()));
    };
    const send = () => {
      if (sendsOnLeaving) entries.send(field, value === undefined);
    };
    const onKey = ({ key, isComposing }: KeyboardEvent) => {
      if (key === "Enter" && !isComposing) send();
      if (key !== "Escape") return;
      entries.discard(field);
      void desk.focus();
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
    return html`<span class="removable">${laneLink(this.editing.desk.run, id)}${button}</span>`;
  }
}
