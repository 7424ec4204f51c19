import { DownloadPreview } from "../engine/download-preview.js";
import { sizeOf } from "../engine/files.js";
import type { MapRequest } from "../engine/map-request.js";
import { graphics } from "./graphics.js";
import { Preview } from "./preview.js";
import type { UiState } from "./ui-state.js";

/** Shows the tiles of one load, from the first until the load ends or is cancelled. */
export class Previewing {
  #preview: Preview | undefined;
  #isOver = false;
  #isAnnounced = false;
  readonly #download = new DownloadPreview(this.#take.bind(this));

  /** `show` resolves once the preview is on screen, and is called without one at the end. */
  constructor(
    private readonly ui: UiState,
    private readonly signal: AbortSignal,
    private readonly onFirstRoads: () => void,
    private readonly show: (preview: Preview | undefined) => Promise<void>,
  ) {
    signal.addEventListener("abort", this.end.bind(this));
  }

  /** Takes the start of a file that is being downloaded. */
  readonly onPartial = this.#download.take;

  /** Returns the function that takes the tiles of the files, once they are there. */
  after(request: Promise<MapRequest>): (tile: Uint8Array, end: number) => void {
    let shownFraction = 0;
    const onFiles = ({ files }: MapRequest) => {
      this.#download.end();
      shownFraction = this.#download.shownBytes / sizeOf(files);
    };
    void Promise.allSettled([request.then(onFiles)]);
    return (tile, end) => {
      if (end > shownFraction) this.#take(tile);
    };
  }

  /** The load itself says so if there is no device. */
  #take(tile: Uint8Array): void {
    void Promise.allSettled([this.#add(tile)]);
  }

  async #add(tile: Uint8Array): Promise<void> {
    const device = await graphics();
    if (this.#isOver) return;
    const isFirst = !this.#preview;
    const preview = (this.#preview ??= new Preview(device, this.ui));
    preview.add(tile);
    if (!isFirst) return;
    await this.show(preview);
    if (this.#preview === preview) this.announce();
  }

  /** Says once that the load's first roads are on screen. */
  announce(): void {
    if (!this.#isAnnounced && !this.signal.aborted) this.onFirstRoads();
    this.#isAnnounced = true;
  }

  end(): void {
    this.#isOver = true;
    this.#download.end();
    if (!this.#preview) return;
    void this.show(undefined);
    this.#preview.close();
    this.#preview = undefined;
  }
}
