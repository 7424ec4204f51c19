import { parseLink, writeLink } from "../../io/link.js";
import { watch } from "../../util/reactive.js";
import { currentOptions } from "../../viewer/map-options.js";
import type { Viewer } from "../../viewer/viewer.js";
import { routingOf } from "../route/routing.js";
import { type Source, sourceKey } from "./origin.js";

/** Safari refuses a page that changes its address over 100 times in 30 s. */
const WRITE_MS = 400;
const OWN_STEP = "roadlens";

/** Says whether the app wrote this address itself, as opposed to a link that the user has brought. */
export const isOwnStep = () => history.state === OWN_STEP;

/**
 * Lists the map, the selection and the route's ends. It is not joined into a string, since the first can be a whole
 * packed map.
 */
type Step = (string | undefined)[];

const isSame = (step: Step, other: Step | undefined) => step.every((part, index) => part === other?.[index]);

/** Keeps the address in step with the screen. Another map, selection or route is a step that Back undoes. */
export class AddressBar {
  #step: Step | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `source` returns nothing while the map on screen is about to be replaced. */
  constructor(
    private readonly viewer: Viewer,
    private readonly source: () => Source | undefined,
  ) {
    watch(() => {
      // Reading the options makes this run again when any of them changes.
      if (viewer.maps.current) currentOptions(viewer.maps.current);
      this.#writeSoon();
    });
  }

  /** Is called when the user has gone to another address, so that it is not pushed as a new step. */
  forget(): void {
    this.#step = undefined;
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #stepOnScreen(): Step | undefined {
    const [map, source] = [this.viewer.maps.current, this.source()];
    if (!map || !source || this.viewer.isSettling) return undefined;
    const [{ selection }, routing] = [map, routingOf(map)];
    return [sourceKey(source), selection.selected?.id, routing.route && routing.from, routing.route && routing.to];
  }

  /** A new step is written at once, since Back may follow at once. */
  #writeSoon(): void {
    const step = this.#stepOnScreen();
    const isStep = step !== undefined && !isSame(step, this.#step);
    if (this.#timer !== undefined && !isStep) return;
    clearTimeout(this.#timer);
    const write = () => {
      this.#timer = undefined;
      this.#write();
    };
    this.#timer = setTimeout(write, isStep ? 0 : WRITE_MS);
  }

  #write(): void {
    const [map, source, step] = [this.viewer.maps.current, this.source(), this.#stepOnScreen()];
    if (!map || !source || step === undefined) return;
    const { view, ...others } = currentOptions(map);
    const isPlain = view === "whole" && Object.keys(others).length === 0 && source.data === undefined;
    const { theme, controls } = parseLink(location.href).options;
    const options = { ...(!isPlain && { view: map.isFollowing ? "whole" : view }), ...others, theme, controls };
    const address = writeLink(location.href, { ...source, options });
    const isNew = this.#step !== undefined && !isSame(step, this.#step) && address !== location.href;
    this.#step = step;
    if (address !== location.href || !isOwnStep()) history[isNew ? "pushState" : "replaceState"](OWN_STEP, "", address);
  }
}
