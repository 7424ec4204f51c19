import { html, nothing } from "lit/html.js";
import { ModuleWorker } from "../../engine/client.js";
import { extensionOf } from "../../engine/files.js";
import type { ExportFormat, ExportOptions } from "../../engine/protocol.js";
import { download, stemOf } from "../../io/download.js";
import { checkbox, chip } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import type { Tool } from "../../viewer/lazy-tool.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";

const FORMATS = {
  glb: "A mesh for Unity, Blender and other engines: y up, in metres, with a node for each road and junction.",
  geojson: "Lanes, boundaries and signals in WGS 84, for QGIS and other GIS.",
  osm: "Lanelet2 for Autoware, with its projector file.",
  xodr: "OpenDRIVE for simulators, with roads, junctions and signals.",
  json: "The lane graph: lines, successors, limits and signals.",
  obj: "The mesh in the map's own frame, z up.",
};

const PROJECTOR_FILE = "map_projector_info.yaml";

/** Fitted curves need far more records for a finer tolerance. */
const usualTolerance = (extension: Extension) => (extension === "xodr" ? "0.05" : "0.01");

/** A longer remark shows only its first words, until the user unfolds its list of lanes. */
const MAX_UNFOLDED = 240;

function remark(text: string) {
  const [, what, list] = /^(.*?: )(.*)$/s.exec(text) ?? [];
  if (text.length <= MAX_UNFOLDED || !list) return html`<p class="caution">${text}</p>`;
  return html`<details class="caution">
    <summary>${what}</summary>
    ${list}
  </details>`;
}

type Extension = keyof typeof FORMATS;

/** A format that is not the map's own is written by a new worker, which can be cancelled and frees its memory. */
async function exported({ connection }: OpenMap, format: ExportFormat, options: ExportOptions, signal: AbortSignal) {
  const { value, blob } = await connection.worker.callUnless(signal, "rewrite", format, options);
  if (value) return { value, blob };
  const write = async (tools: ModuleWorker<"tools">) => {
    await connection.sendSnapshot(tools);
    return tools.call("exportAs", format, options);
  };
  return ModuleWorker.once("tools", write, signal);
}

export class Exporting implements Tool {
  @reactive private accessor dialog: AbortController | undefined;
  @reactive private accessor extension: Extension = "glb";
  @reactive private accessor isPart = false;
  @reactive private accessor isRht = false;
  @reactive private accessor isWorking = false;
  @reactive private accessor remarks: string[] = [];
  /** Holds the text of the projector file that belongs to the last export. */
  @reactive private accessor projector: string | undefined;

  constructor(private readonly ui: UiState) {}

  get isOpen(): boolean {
    return this.dialog !== undefined;
  }

  toggle(): void {
    [this.dialog, this.isPart, this.remarks, this.projector] = [new AbortController(), false, [], undefined];
  }

  readonly #close = (): void => {
    this.dialog?.abort();
    this.dialog = undefined;
    void this.ui.focus();
  };

  async #export(map: OpenMap, form: HTMLFormElement, signal: AbortSignal): Promise<void> {
    const [extension, isPart, fields] = [this.extension, this.isPart, new FormData(form)];
    const origin = (fields.get("origin") as string | null)?.trim() ?? "";
    const options = {
      only: isPart ? map.chosenIds : [],
      tolerance: Number(fields.get("tolerance")),
      origin: origin === "" ? null : origin,
      rht: this.isRht,
    };
    [this.isWorking, this.remarks, this.projector] = [true, [], undefined];
    try {
      const { value, blob } = await exported(await map.withEdits(), extension, options, signal);
      // The name must differ from that of the map's own file.
      const ownSuffix = extension === "osm" ? "-local" : "-copy";
      const suffix = isPart ? "-part" : extension === extensionOf(map.format) ? ownSuffix : "";
      download(blob, `${stemOf(map.name)}${suffix}.${extension}`);
      this.remarks = value.warnings.map((warning) => `${warning}.`);
      this.projector = value.projector ?? undefined;
    } catch (error) {
      if (!signal.aborted) this.remarks = [`It cannot be exported: ${messageOf(error)}.`];
    }
    this.isWorking = false;
  }

  #choice(label: string, isChosen: boolean, choose: () => void) {
    return chip(label, isChosen, () => {
      choose();
      [this.remarks, this.projector] = [[], undefined];
    });
  }

  /** The projector file has its own button, since browsers may block a second download from one click. */
  #projectorOffer() {
    const text = this.projector;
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
    const isNeeded = this.extension === "geojson" && !map.isGeoreferenced;
    const isFitted = this.extension === "xodr" && extensionOf(map.format) !== "xodr";
    const rht = checkbox("Right-hand rule on every road, for SUMO", this.isRht, (isRht) => (this.isRht = isRht));
    const origin = html`<label class="labelled"
      ><span class="caption">Latitude and longitude of the map's point 0, 0</span>
      <input
        type="text"
        name="origin"
        ?required=${isNeeded}
        placeholder=${map.isGeoreferenced ? "As the map has it" : "48.137, 11.575"}
    /></label>`;
    return html`<form class="prose" @submit=${submit}>
      <label class="labelled"
        ><span class="caption">Tolerance, m</span>
        <input
          type="number"
          name="tolerance"
          required
          min="0.001"
          max="1"
          step="any"
          value=${usualTolerance(this.extension)}
      /></label>
      ${isFitted || ["geojson", "osm"].includes(this.extension) ? origin : nothing} ${isFitted ? rht : nothing}
      ${isNeeded ? html`<p class="quiet">This map is not georeferenced, so GeoJSON needs that.</p>` : nothing}
      <div class="entry">
        <button class="action main" ?disabled=${this.isWorking}>${this.isWorking ? "Exporting…" : "Export"}</button>
      </div>
      ${this.#projectorOffer()}
      <div role="status">${this.remarks.map(remark)}</div>
    </form>`;
  }

  readonly parts = {
    dialogs: (map: OpenMap) => {
      if (!this.dialog) return undefined;
      const format = (extension: Extension) =>
        this.#choice(`.${extension}`, extension === this.extension, () => (this.extension = extension));
      const scope = (label: string, isPart: boolean) =>
        this.#choice(label, isPart === this.isPart, () => (this.isPart = isPart));
      const content = html`<div class="facts">
        <div class="prose">
          <div class="chips" role="group" aria-label="Format">${(Object.keys(FORMATS) as Extension[]).map(format)}</div>
          <p class="quiet">${FORMATS[this.extension]}</p>
        </div>
        <div class="prose">
          ${
            map.chosenIds.length > 0
              ? html`<div class="chips" role="group" aria-label="What to export">
                  ${scope("The whole map", false)} ${scope("The selection", true)}
                </div>`
              : html`<p class="quiet">To export a part alone, first select or isolate it, or plan a route.</p>`
          }
        </div>
        ${this.#form(map, this.dialog.signal)}
      </div>`;
      return dialog("form-dialog", "Export", this.#close, content);
    },
  };
}
