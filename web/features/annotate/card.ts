// This module is the entry to the code that is fetched when the Annotate button is first pressed.

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { Mark } from "../../io/annotations.js";
import { download, stemOf } from "../../io/download.js";
import { checkbox, chip, iconButton } from "../../ui/controls.js";
import { styleSheet } from "../../ui/style-sheet.js";
import { keysOf } from "../../util/collections.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import type { Tool } from "../../viewer/lazy-tool.js";
import { mark as markAt } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";
import type { Figure } from "../annotations/figure.js";
import { COLOURS } from "../annotations/marks.js";
import { figureStateOf } from "../annotations/state.js";
import { Authoring, MODES } from "./authoring.js";
import styles from "./styles.css";

const sheet = styleSheet(styles);
const authoringOf = perOwner((figure: Figure) => new Authoring(figure.map, figure));

function textField(label: string, value: string | undefined, onInput: (text: string) => unknown) {
  const input = ({ target }: { target: HTMLInputElement }) => onInput(target.value);
  return html`<input
    type="text"
    aria-label=${label}
    placeholder=${label}
    .value=${live(value ?? "")}
    @input=${input}
  />`;
}

function markRow(authoring: Authoring, mark: Mark, index: number) {
  const { marks } = authoring.content;
  const change = (changes: Partial<Mark>) =>
    authoring.changeContent({ marks: marks.with(index, { ...mark, ...changes }) });
  const colours = new Set(["", ...COLOURS.keys(), mark.colour ?? ""]);
  const chooseColour = ({ target }: { target: HTMLSelectElement }) => change({ colour: target.value });
  const subject = mark.items ?? mark.at ?? `${mark.from ?? ""} to ${mark.to ?? ""}`;
  return html`<li>
    <p class="caption" title=${subject}>${mark.kind} · ${subject}</p>
    ${textField(mark.kind === "note" ? "Text" : "Label", mark.text, (text) => change({ text }))}
    <select aria-label="Colour" @change=${chooseColour}>
      ${Array.from(colours, (name) => html`<option value=${name} .selected=${live(name === (mark.colour ?? ""))}>${name || "default"}</option>`)}
    </select>
    ${iconButton("close", `Remove the ${mark.kind}`, () => void authoring.changeContent({ marks: marks.toSpliced(index, 1) }))}
  </li>`;
}

const link = (label: string, onClick: () => unknown, isEnabled = true) =>
  html`<button class="link" ?disabled=${!isEnabled} @click=${onClick}>${label}</button>`;

function stepForm(authoring: Authoring) {
  const { step } = authoring.figure;
  if (!step) return nothing;
  return html`<div class="prose">
    ${textField("Name of the step", step.name, (name) => authoring.changeContent({ name }))}
    ${textField("Caption", step.text, (text) => authoring.changeContent({ text }))}
    <div class="chips">
      ${link("Keep this view", () => authoring.keepView())} ${link("Remove the step", () => authoring.removeStep())}
    </div>
  </div>`;
}

function card(authoring: Authoring, close: () => void) {
  const { map, figure, content, mode, isPointing } = authoring;
  const { annotations } = figure.options;
  const modes = keysOf(MODES).filter((name) => name !== "road" || map.format.capabilities.hasRoads);
  const save = () => {
    download(new Blob([annotations ?? ""], { type: "application/json" }), `${stemOf(map.name)}-annotations.json`);
  };
  return html`<section class="panel card tool-form annotate covering" aria-label="Annotate">
    <header>
      <p>Annotate</p>
      ${iconButton("close", "Close", close)}
    </header>
    <div class="prose">
      <div class="chips" role="group" aria-label="What to add">
        ${modes.map((name) => chip(MODES[name][0], isPointing && name === mode, authoring.choose.bind(authoring, name)))}
      </div>
      <p class="quiet" role="status">${isPointing ? MODES[mode][1] : "Choose what to add."}</p>
    </div>
    ${stepForm(authoring)}
    <div class="prose">
      <ul>
        ${content.marks.map((mark, index) => markRow(authoring, mark, index))}
      </ul>
      ${checkbox("Dim the rest", content.dim, (dim) => void authoring.changeContent({ dim }))}
      <div class="chips">
        ${link("Frame the marks", () => authoring.frameMarks(), content.marks.length > 0)}
        ${link("Add a step", () => authoring.addStep())} ${link("Save JSON", save, Boolean(annotations))}
      </div>
    </div>
  </section>`;
}

export class AnnotateTool implements Tool {
  @reactive accessor isOpen = false;

  readonly parts = {
    left: (map: OpenMap) => {
      const authoring = this.#authoring(map);
      return authoring ? card(authoring, () => void this.toggle(map)) : nothing;
    },
    marks: (map: OpenMap) => markAt(map.view, "dot of-ruler", this.#authoring(map)?.start?.position),
  };

  constructor(ui: UiState) {
    ui.addStyles(sheet);
  }

  /** A map that comes on screen while the card is open gets its figure here. */
  #authoring(map: OpenMap): Authoring | undefined {
    const state = figureStateOf(map);
    if (this.isOpen && !state.figure) void state.load();
    return this.isOpen && state.figure ? authoringOf(state.figure) : undefined;
  }

  async toggle(map: OpenMap): Promise<void> {
    const figure = await figureStateOf(map).load();
    this.isOpen = figure !== undefined && !this.isOpen;
    const authoring = figure && authoringOf(figure);
    if (this.isOpen || authoring?.isPointing) map.setTool(this.isOpen ? authoring : undefined);
  }
}
