import { filesOf } from "../../engine/files.js";
import { download, stemOf } from "../../io/download.js";
import { linkTo } from "../../io/link.js";
import type { SharePayload } from "../../io/payload.js";
import { savedPage } from "../../io/saved-page.js";
import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { payloadOf } from "./payload.js";
import { viewerAddress } from "./viewer-address.js";

/** Holds what the share dialog offers. */
export class Sharing {
  @reactive accessor isPart = false;
  /** Overlays cover more than a part, and so go with one only if the user says so. */
  @reactive accessor takesOverlays = true;
  /** Is undefined while the link is being made. */
  @reactive accessor link: string | Error | undefined;
  /** Holds the cut-out, and how many roads or lanelets it has. */
  @reactive accessor part: { file: File; count: number } | undefined;
  @reactive accessor isSaving = false;
  @reactive accessor failure: string | undefined;

  readonly #map: OpenMap;
  /** A part is cut around these items. */
  readonly #names: string[];
  #payload: Promise<SharePayload> | undefined;

  constructor(map: OpenMap) {
    this.#map = map;
    this.#names = map.chosenIds;
    void this.renew();
  }

  get offersPart(): boolean {
    return this.#names.length > 0 && this.#map.format.capabilities.canCut;
  }

  async #gather(): Promise<SharePayload> {
    const map = await this.#map.withEdits();
    const { request, name } = map;
    const [{ engine }, whole] = [
      map.connection,
      { ...(await payloadOf(map)), ...(!this.takesOverlays && { overlays: [] }) },
    ];
    if (!this.isPart) return whole;
    const { text, extension, count } = await engine.call("cutOut", this.#names);
    this.part = { file: new File([text], `${stemOf(name)}-part.${extension}`), count };
    // An elevation model is far larger than a part, so it is included only if the map is draped on it.
    return {
      ...whole,
      // The old version is a whole map.
      compared: undefined,
      files: [this.part.file, ...(request.isDraped ? filesOf(await engine.call("elevationFiles", request.files)) : [])],
    };
  }

  /** Makes the link again, after a change of the scope or of the viewer's address. */
  async renew(): Promise<void> {
    const payload = (this.#payload = this.#gather());
    this.link = this.failure = undefined;
    const link = await payload
      .then((each) => linkTo(viewerAddress(this.#map.ui), each))
      .catch((error: unknown) => error as Error);
    if (payload === this.#payload) this.link = link;
  }

  async savePage(): Promise<void> {
    [this.isSaving, this.failure] = [true, undefined];
    try {
      if (this.#map.isBaked) throw new Error("A baked map cannot be saved in a file. Send its link.");
      const page = await savedPage(await (this.#payload ?? this.#gather()));
      download(page, `${stemOf(this.#map.name)}${this.isPart ? "-part" : ""}.html`);
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.isSaving = false;
  }
}
