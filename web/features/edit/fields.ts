// Builds the fields that the inspector gains while a map is edited.

import { html, nothing } from "lit/html.js";
import { keyed } from "lit/directives/keyed.js";
import type { Edit, EditableLane, MarkingStyle } from "../../engine/protocol.js";
import { chip, iconButton, keyedList } from "../../ui/controls.js";
import type { Subject } from "./edit-target.js";
import type { Editing } from "./editing.js";
import { Form } from "./form.js";

const MARKINGS: Record<MarkingStyle, string> = {
  none: "None",
  solid: "Solid",
  dashed: "Dashed",
  double: "Double",
  solidYellow: "Solid, yellow",
  dashedYellow: "Dashed, yellow",
  doubleYellow: "Double, yellow",
  kerb: "Kerb",
};

const LIMIT = "Speed limit, km/h";

function properties(form: Form, { types, markings }: EditableLane) {
  const { id: lane, map } = form.subject;
  const { typeName = "", lane: spot } = map.selection.selected ?? {};
  const speed = typeof spot?.speedLimit === "number" ? String(Number((spot.speedLimit * 3.6).toFixed(2))) : "";
  // A default is not in the file, so there is nothing to edit or to clear.
  const [limit, placeholder] = spot?.rules.limit?.origin.isDefault ? ["", `${speed} by default`] : [speed, "None"];
  const setLimit = (text: string): Edit | undefined =>
    text || limit ? { speedLimit: { lane, limit: text ? Number(text.replace(",", ".")) : null } } : undefined;
  const marking = (label: string, style: MarkingStyle | null, isLeft: boolean) =>
    form.choice(label, style ? MARKINGS : { "": "Another, or several", ...MARKINGS }, style ?? "", (chosen) =>
      chosen ? { marking: { lane, isLeft, style: chosen as MarkingStyle } } : undefined,
    );
  return html`<label class="chooser">${LIMIT}${form.text(LIMIT, limit, setLimit, { placeholder })}</label>
    ${form.choice("Lane type", Object.fromEntries(types.map((name) => [name, name])), typeName, (name) => ({ laneType: { lane, name } }))}
    ${marking("Left marking", markings[0], true)} ${marking("Right marking", markings[1], false)}`;
}

function links(form: Form, { ends }: EditableLane) {
  return ends.map(({ links }, end) => {
    const [title, isExit] = [end === 0 ? "Start" : "End", end === 1];
    const edit = (other: string, isLinked: boolean) => ({ link: { lane: form.subject.id, isExit, other, isLinked } });
    const connect = (other: string) => (other ? edit(other, true) : undefined);
    return html`<div class="listed" role="group" aria-label=${title}>
      <span>${title}</span>${links.map((other) => form.removable(other, "Disconnect", edit(other, false)))}
      ${form.text(`Connect its ${title.toLowerCase()} to`, undefined, connect, { placeholder: "Add a lane" })}
    </div>`;
  });
}

function lights(form: Form, { lights }: EditableLane) {
  const [{ editing }, lane] = [form, form.subject.id];
  const entry = (light: string) => form.removable(light, "Detach", { light: { lane, light, isAttached: false } });
  const choose = () => {
    editing.laneToLight = editing.laneToLight === undefined ? lane : undefined;
  };
  return html`<div class="listed" role="group" aria-label="Lights">
    <span>Lights</span>${lights.map(entry)} ${chip("Attach a light", editing.laneToLight !== undefined, choose)}
  </div>`;
}

function newTag(form: Form) {
  const [{ entries }, item] = [form.editing, form.subject.id];
  const [keyField, valueField] = [form.field("New key"), form.field("New value")];
  const edit = (key: string) =>
    key ? { tag: { item, key, value: entries.textOf(valueField)?.trim() ?? "" } } : undefined;
  const add = (event: SubmitEvent) => {
    event.preventDefault();
    const [keyBox] = (event.target as HTMLFormElement).elements as Iterable<HTMLElement>;
    keyBox?.focus();
    if (!entries.textOf(keyField)?.trim()) return;
    entries.send(keyField, true);
    entries.discard(valueField);
  };
  return html`<form class="tags" @submit=${add}>
    ${form.text("New key", undefined, edit, { placeholder: "key", sendsOnLeaving: false })}
    ${form.text("New value", undefined, () => undefined, { placeholder: "value", sendsOnLeaving: false })}
    ${iconButton("plus", "Add the tag", () => undefined)}
  </form>`;
}

function tags(form: Form) {
  const { id: item, map } = form.subject;
  const entry = ([key, value]: [string, string]) =>
    html`<span title=${key}>${key}</span>
      ${form.text(key, value, (value) => ({ tag: { item, key, value } }), { name: `tag ${key}` })}
      ${iconButton("close", `Remove ${key}`, form.apply.bind(form, { tag: { item, key, value: null } }))}`;
  return html`<div class="prose" role="group" aria-label="Edit the tags">
    <p class="caption">Tags</p>
    <div class="tags">${keyedList(map.selection.selected?.tags ?? [], ([key]) => key, entry)}</div>
    ${newTag(form)}
  </div>`;
}

export function editFields(editing: Editing, subject: Subject) {
  const [form, { lane, map }] = [new Form(editing, subject), subject];
  const { canAttachLights, canEditTags } = map.format.capabilities;
  const content = html`<div class="tool-form editing" role="group" aria-label="Edit">
    <div class="prose">
      ${lane && [properties(form, lane), links(form, lane)]} ${lane && canAttachLights ? lights(form, lane) : nothing}
      <div class="chips">${chip("Edit its XML", editing.xml.isOpen, editing.xml.toggle)}</div>
    </div>
    ${canEditTags ? tags(form) : nothing}
  </div>`;
  // The focus stays in a field while the map is read again, but does not pass to another item's.
  return keyed(map.lineage, keyed(subject.id, content));
}
