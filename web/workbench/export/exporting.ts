import { html, nothing } from "lit";
import type { Desk } from "../../element/desk.js";
import { download, stemOf } from "../../element/download.js";
import type { OpenMap } from "../../element/open-map.js";
import { chip } from "../../element/panels/controls.js";
import { dialog } from "../../element/panels/dialog.js";
import { causeOf } from "../../element/cause.js";
import { MapWorker } from "../../worker/client.js";
import type { Tool } from "../tool.js";

const FORMATS = {
  glb: "A mesh for Unity, Blender and other engines: y up, in metres, with a node for each road and junction.",
  geojson: "Lanes, boundaries and signals in WGS 84, for QGIS and other GIS.",
  osm: "Lanelet2 for Autoware, with its projector file.",
  json: "The lane graph: lines, successors, limits and signals.",
  obj: "The mesh in the map's own frame, z up.",
};

const PROJECTOR_FILE = "map_projector_info.yaml";

type Ending = keyof typeof FORMATS;

export class Exporting implements Tool {
  #dialog: AbortController | undefined;
  #ending: Ending = "glb";
  #isPart = false;
  #hasGeoreference = true;
  #isWorking = false;
  #remarks: string[] = [];
  /** The text of the projector file that belongs to the last export. */
  #projector: string | undefined;

  constructor(private readonly desk: Desk) {}

  get isOpen(): boolean {
    return this.#dialog !== undefined;
  }

  toggle(map: OpenMap): void {
    [this.#dialog, this.#isPart, this.#remarks, this.#projector] = [new AbortController(), false, [], undefined];
    void map.connection
      .ask((remote) => remote.hasGeoreference())
      .then((has) => {
        this.#hasGeoreference = has ?? true;
        this.desk.refresh();
      });
  }

  readonly #close = (): void => {
    this.#dialog?.abort();
    this.#dialog = undefined;
    void this.desk.focus();
  };

  /** In a worker of its own, so that it can be cancelled, and gives its memory back. */
  async #export(map: OpenMap, form: HTMLFormElement, signal: AbortSignal): Promise<void> {
    const [ending, isPart, fields] = [this.#ending, this.#isPart, new FormData(form)];
    const origin = (fields.get("origin") as string | null)?.trim() ?? "";
    const options = {
      only: isPart ? map.chosen : [],
      tolerance: Number(fields.get("tolerance")),
      origin: origin === "" ? null : origin,
    };
    [this.#isWorking, this.#remarks, this.#projector] = [true, [], undefined];
    this.desk.refresh();
    try {
      const { request } = await map.withEdits();
      const { file, warnings, projector } = await MapWorker.once(
        "full",
        (remote) => remote.exportAs(request, ending, options),
        signal,
      );
      download(
        file,
        `${stemOf(map.name)}${isPart ? "-part" : ending === "osm" && map.info.format === "lanelet2" ? "-local" : ""}.${ending}`,
      );
      this.#remarks = warnings.map((warning) => `${warning}.`);
      this.#projector = projector;
    } catch (error) {
      if (!signal.aborted) this.#remarks = [`It cannot be exported: ${causeOf(error)}.`];
    }
    this.#isWorking = false;
    this.desk.refresh();
  }

  #choice(label: string, isChosen: boolean, choose: () => void) {
    return chip(label, isChosen, () => {
      choose();
      [this.#remarks, this.#projector] = [[], undefined];
      this.desk.refresh();
    });
  }

  /** It has a button of its own, since browsers may block a second download from one click. */
  #projectorOffer() {
    const text = this.#projector;
    if (text === undefined) return nothing;
    const save = () => {
      download(new Blob([text]), PROJECTOR_FILE);
    };
    return html`<p>Autoware needs this map's projector file beside it, under exactly this name.</p>
      <div class="entry"><button type="button" class="action" @click=${save}>Save ${PROJECTOR_FILE}</button></div>`;
  }

  #form(map: OpenMap, signal: AbortSignal) {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      void this.#export(map, event.target as HTMLFormElement, signal);
    };
    const isNeeded = this.#ending === "geojson" && !this.#hasGeoreference;
    const origin = html`<label class="labelled"
      ><span class="caption">Latitude and longitude of the map's point 0, 0</span>
      <input
        type="text"
        name="origin"
        ?required=${isNeeded}
        placeholder=${this.#hasGeoreference ? "As the map has it" : "48.137, 11.575"}
    /></label>`;
    return html`<form class="prose" @submit=${submit}>
      <label class="labelled"
        ><span class="caption">Tolerance, m</span>
        <input type="number" name="tolerance" required min="0.001" max="1" step="any" value="0.01"
      /></label>
      ${["geojson", "osm"].includes(this.#ending) ? origin : nothing}
      ${isNeeded ? html`<p class="quiet">This map has no place on Earth, so GeoJSON needs that.</p>` : nothing}
      <div class="entry">
        <button class="action main" ?disabled=${this.#isWorking}>${this.#isWorking ? "Exporting…" : "Export"}</button>
      </div>
      ${this.#projectorOffer()}
      <div role="status">${this.#remarks.map((remark) => html`<p class="caution">${remark}</p>`)}</div>
    </form>`;
  }

  readonly parts = {
    dialogs: (map: OpenMap) => {
      if (!this.#dialog) return undefined;
      const format = (ending: Ending) =>
        this.#choice(`.${ending}`, ending === this.#ending, () => (this.#ending = ending));
      const scope = (label: string, isPart: boolean) =>
        this.#choice(label, isPart === this.#isPart, () => (this.#isPart = isPart));
      const content = html`<div class="facts">
        <div class="prose">
          <div class="chips" role="group" aria-label="Format">${(Object.keys(FORMATS) as Ending[]).map(format)}</div>
          <p class="quiet">${FORMATS[this.#ending]}</p>
        </div>
        <div class="prose">
          ${
            map.chosen.length > 0
              ? html`<div class="chips" role="group" aria-label="What to export">
                  ${scope("The whole map", false)} ${scope("The selection", true)}
                </div>`
              : html`<p class="quiet">To export a part alone, first select or isolate it, or plan a route.</p>`
          }
        </div>
        ${this.#form(map, this.#dialog.signal)}
      </div>`;
      return dialog("export", "Export", this.#close, content);
    },
  };
}
