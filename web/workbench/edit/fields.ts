// What the inspector gains while a map is edited.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { chip, chooser, iconButton, laneLink } from "../../element/panels/controls.js";
import type { Edit } from "../../generated/Edit.js";
import type { EditableLane } from "../../generated/EditableLane.js";
import type { MarkingStyle } from "../../generated/MarkingStyle.js";
import type { Editing, Subject } from "./editing.js";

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

type Apply = (edit: Edit) => Promise<boolean>;

/** What is refused goes back to the value. */
function onChange(apply: Apply, edit: (value: string) => Edit) {
  return async ({ target }: { target: HTMLInputElement }) => {
    if (!target.reportValidity() || !(await apply(edit(target.value.trim())))) target.value = target.defaultValue;
  };
}

function properties({ id: lane, map }: Subject, { types, markings }: EditableLane, apply: Apply) {
  const { typeName = "", lane: spot } = map.selection.selected ?? {};
  const speed = typeof spot?.speedLimit === "number" ? Number((spot.speedLimit * 3.6).toFixed(2)) : "";
  // A default is not in the file, so there is nothing to edit or to clear.
  const [limit, unset] = spot?.rules.limit?.origin.isDefault ? ["", `${String(speed)} by default`] : [speed, "None"];
  const setLimit = onChange(apply, (text) => ({ speedLimit: { lane, limit: text === "" ? null : Number(text) } }));
  const marking = (label: string, style: MarkingStyle | null, isLeft: boolean) =>
    chooser<string>(label, style ? MARKINGS : { "": "Another, or several", ...MARKINGS }, style ?? "", (chosen) => {
      void apply({ marking: { lane, isLeft, style: chosen as MarkingStyle } });
    });
  return html`<label class="chooser"
      >Speed limit, km/h<input
        type="number"
        min="1"
        max="1000"
        step="any"
        placeholder=${unset}
        value=${limit}
        @change=${setLimit}
    /></label>
    ${chooser("Lane type", Object.fromEntries(types.map((name) => [name, name])), typeName, (name) => void apply({ laneType: { lane, name } }))}
    ${marking("Left marking", markings[0], true)} ${marking("Right marking", markings[1], false)}`;
}

function removable({ desk }: Editing, id: string, verb: string, remove: () => void) {
  return html`<span class="removable">${laneLink(desk.run, id)}${iconButton("close", `${verb} ${id}`, remove)}</span>`;
}

function links({ id: lane }: Subject, { ends }: EditableLane, editing: Editing, apply: Apply) {
  return ends.map(({ links }, end) => {
    const [title, isExit] = [end === 0 ? "Start" : "End", end === 1];
    const link = (other: string) => {
      const part = () => void apply({ link: { lane, isExit, other, isLinked: false } });
      return removable(editing, other, "Disconnect", part);
    };
    const connect = onChange(apply, (other) => ({ link: { lane, isExit, other, isLinked: true } }));
    return html`<div class="listed" role="group" aria-label=${title}>
      <span>${title}</span>${links.map(link)}
      <input
        type="text"
        aria-label="Connect its ${title.toLowerCase()} to"
        placeholder="Add a lane"
        @change=${connect}
      />
    </div>`;
  });
}

function lights({ id: lane }: Subject, { lights }: EditableLane, editing: Editing, apply: Apply) {
  const entry = (light: string) => {
    const detach = () => void apply({ light: { lane, light, isAttached: false } });
    return removable(editing, light, "Detach", detach);
  };
  const choose = () => {
    editing.laneToLight = editing.laneToLight === undefined ? lane : undefined;
    editing.desk.refresh();
  };
  return html`<div class="listed" role="group" aria-label="Lights">
    <span>Lights</span>${lights.map(entry)} ${chip("Attach a light", editing.laneToLight !== undefined, choose)}
  </div>`;
}

function tags({ id: item, map }: Subject, apply: Apply) {
  const entry = ([key, value]: [string, string]) =>
    html`<span title=${key}>${key}</span>
      <input
        type="text"
        aria-label=${key}
        value=${value}
        @change=${onChange(apply, (value) => ({ tag: { item, key, value } }))}
      />
      ${iconButton("close", `Remove ${key}`, () => void apply({ tag: { item, key, value: null } }))}`;
  const add = (event: SubmitEvent) => {
    event.preventDefault();
    const [key = "", value = ""] = new FormData(event.target as HTMLFormElement).values() as Iterable<string>;
    void apply({ tag: { item, key, value: value.trim() } });
  };
  return html`<div class="prose" role="group" aria-label="Edit the tags">
    <p class="caption">Tags</p>
    <div class="tags">${map.selection.selected?.tags.map(entry)}</div>
    <form class="tags" @submit=${add}>
      <input type="text" name="key" aria-label="New key" placeholder="key" required />
      <input type="text" name="value" aria-label="New value" placeholder="value" />
      ${iconButton("plus", "Add the tag", () => undefined)}
    </form>
  </div>`;
}

export function editFields(editing: Editing, subject: Subject) {
  const { lane, map } = subject;
  const apply: Apply = (edit) => editing.apply(map, edit);
  const isLanelet2 = map.info.format === "lanelet2";
  const content = html`<div class="editing" role="group" aria-label="Edit">
    <div class="prose">
      ${lane && [properties(subject, lane, apply), links(subject, lane, editing, apply)]}
      ${lane && isLanelet2 ? lights(subject, lane, editing, apply) : nothing}
      <div class="chips">${chip("Edit its XML", editing.xml.isOpen, editing.xml.toggle)}</div>
    </div>
    ${isLanelet2 ? tags(subject, apply) : nothing}
  </div>`;
  // Nothing that was typed for one item is left over for the next.
  return keyed(subject, content);
}
