import { linkTo } from "../share/link.js";
import type { Parcel } from "../share/parcel.js";
import { savedPage } from "../share/saved-page.js";
import type { Desk } from "./desk.js";
import { download, stemOf } from "./download.js";
import type { OpenMap } from "./open-map.js";
import { viewOptions } from "./options.js";

/** What the share dialog offers. */
export class Sharing {
  isPart = false;
  /** Nothing while it is being made. */
  link: string | Error | undefined;
  /** The cut-out, and how many roads or lanelets it has. */
  part: { file: File; count: number } | undefined;
  isSaving = false;
  failure: string | undefined;

  readonly #map: OpenMap;
  readonly #desk: Desk;
  /** The items that a part is cut around. */
  readonly #names: string[];
  #parcel: Promise<Parcel> | undefined;

  constructor(map: OpenMap, desk: Desk) {
    [this.#map, this.#desk] = [map, desk];
    this.#names = map.chosen;
    void this.renew();
  }

  get offersPart(): boolean {
    return this.#names.length > 0 && this.#map.info.format !== "vectormap";
  }

  async #gather(): Promise<Parcel> {
    const map = await this.#map.withEdits();
    const [{ request, name }, options] = [map, viewOptions(map, this.#desk)];
    if (!this.isPart) return { files: request.files, options };
    const { text, ending, count } = await map.cutOut(this.#names);
    this.part = { file: new File([text], `${stemOf(name)}-part.${ending}`), count };
    // An elevation model is far larger than a part, so it goes along only where the map lies on it.
    return { files: [this.part.file, ...(request.isDraped ? await map.elevationFiles() : [])], options };
  }

  /** After a change of the scope or of the viewer's address. */
  async renew(): Promise<void> {
    const parcel = (this.#parcel = this.#gather());
    this.link = this.failure = undefined;
    this.#desk.refresh();
    const link = await parcel
      .then((each) => linkTo(this.#desk.viewerAddress, each))
      .catch((error: unknown) => error as Error);
    if (parcel === this.#parcel) this.link = link;
    this.#desk.refresh();
  }

  async savePage(): Promise<void> {
    [this.isSaving, this.failure] = [true, undefined];
    this.#desk.refresh();
    try {
      const page = await savedPage(await (this.#parcel ?? this.#gather()));
      download(page, `${stemOf(this.#map.name)}${this.isPart ? "-part" : ""}.html`);
    } catch (error) {
      this.failure = (error as Error).message;
    }
    this.isSaving = false;
    this.#desk.refresh();
  }
}
