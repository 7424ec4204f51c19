// This module is fetched once a <road-lens> comes near the viewport.

import "../features/index.js";
import type { Info } from "../engine/protocol.js";
import { type Options, optionsOf } from "../io/option-names.js";
import { sourcesFrom } from "../viewer/arguments.js";
import { readOptions } from "../viewer/options.js";
import type { Methods } from "../viewer/public-api.js";
import { type RunningViewer, startViewer } from "../viewer/start.js";
import type { Viewer } from "../viewer/viewer.js";
import { annotationsIn } from "./annotations.js";

/** Runs a viewer whose map and options come from an element's attributes. */
export class AttributeViewer implements RunningViewer {
  readonly viewer: Viewer;
  readonly methods: Methods;
  readonly started: Promise<unknown>;

  /** Belongs to the last load that `src` started. */
  #srcLoad: AbortController | undefined;
  #annotations: string | null = null;

  constructor(
    private readonly element: HTMLElement,
    root: ShadowRoot,
  ) {
    const { viewer, methods, started } = startViewer(root);
    [this.viewer, this.methods, this.started] = [viewer, { ...methods, load: this.#load.bind(this) }, started];
    if (element.getAttribute("src")) this.loadSrc();
    else this.viewer.apply(this.#options);
    const changes = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(() => {
      if (annotationsIn(element) !== this.#annotations) this.followAnnotations();
    }).observe(element, changes);
    // A map that `load` opens gets them too.
    this.viewer.showListeners.push((map) => {
      if (!map.hasBeenShown && this.#annotations) this.followAnnotations();
    });
  }

  /** Some layers, such as `draped`, say how a map is read, and so are given with each load. */
  async #load(source: unknown): Promise<Info> {
    const { request } = readOptions({ layers: this.element.getAttribute("layers") }, () => undefined);
    return this.viewer.load(sourcesFrom(source), {}, { options: request });
  }

  followAnnotations(): void {
    this.viewer.apply({ annotations: this.#options.annotations ?? null });
  }

  get #options(): Options {
    this.#annotations = annotationsIn(this.element);
    return optionsOf((name) => (name === "annotations" ? this.#annotations : null) ?? this.element.getAttribute(name));
  }

  get #isLoadingSrc(): boolean {
    return this.#srcLoad !== undefined && this.viewer.maps.loading?.controller === this.#srcLoad;
  }

  /** The viewer reports any failure. An address that `isSame` is not fetched again while it is still loading. */
  loadSrc(isSame = false): void {
    const src = this.element.getAttribute("src");
    if (!src || (isSame && this.#isLoadingSrc)) return;
    void Promise.allSettled([this.viewer.load([src], this.#options)]);
    this.#srcLoad = this.viewer.maps.loading?.controller;
  }

  connect(): void {
    const { viewer } = this;
    if (viewer.painter) return;
    viewer.connect();
    const { current, request, loading } = viewer.maps;
    if (current ?? loading) return;
    if (request) void Promise.allSettled([viewer.load(request.files, this.#options, { options: request })]);
    else this.loadSrc();
  }

  disconnect(): void {
    // The previous map must not come back in place of a `src` that is cancelled here.
    if (this.#isLoadingSrc) this.viewer.maps.request = undefined;
    this.viewer.disconnect();
  }
}
