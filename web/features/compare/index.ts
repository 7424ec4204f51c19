// Compares the map with an old version. All that does it is fetched when it is first wanted.

import { reactive } from "../../util/reactive.js";
import { registerFeature } from "../../viewer/feature.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import type { ViewOptions } from "../../viewer/options.js";
import type { ComparisonWithPanels } from "./panel.js";

class CompareState implements MapState {
  @reactive accessor comparison: ComparisonWithPanels | undefined;

  constructor(private readonly map: OpenMap) {}

  get isBusy(): boolean {
    return this.comparison?.isBusy ?? false;
  }

  get options() {
    return this.comparison?.options;
  }

  get comparedFiles() {
    return this.comparison?.old?.files;
  }

  get fetching() {
    return this.comparison?.fetching;
  }

  async load(): Promise<ComparisonWithPanels | undefined> {
    const { ui } = this.map;
    const loaded = await import("./panel.js").catch(ui.reportUnfetched.bind(ui));
    return (this.comparison ??= loaded && new loaded.ComparisonWithPanels(this.map));
  }

  applyOptions({ compare }: Partial<ViewOptions>) {
    if (compare === undefined || !(compare || this.comparison)) return undefined;
    return this.load().then((comparison) => {
      comparison?.apply(compare);
      return undefined;
    });
  }

  onDraw(): void {
    this.comparison?.marks.draw(this.map.view);
  }

  copyFrom(old: OpenMap): void {
    this.comparison = stateOf(old).comparison?.copyFor(this.map);
  }
}

const stateOf: (map: OpenMap) => CompareState = mapState((map) => new CompareState(map));

const toggle = async (map: OpenMap) => (await stateOf(map).load())?.toggle();

registerFeature({
  parts: [
    { place: "left", order: 25, render: (map, viewer) => stateOf(map).comparison?.card(viewer) },
    { place: "overlay", order: 5, render: (map) => stateOf(map).comparison?.layers() },
    { place: "below", order: 25, render: (map) => stateOf(map).comparison?.texts() },
  ],
  actions: [
    {
      group: "Review",
      order: 40,
      title: "Compare with an old version",
      keywords: "diff changes",
      isInMenu: true,
      isOffered: ({ ui }) => ui.isApp,
      isOn: (map) => stateOf(map).comparison?.isOpen ?? false,
      run: toggle,
    },
    {
      group: "Review",
      order: 45,
      title: "Flip between the versions",
      key: "O",
      isOffered: (map) => stateOf(map).comparison?.old !== undefined,
      run: (map) => stateOf(map).comparison?.flip(),
    },
  ],
  afterRender: (map) => stateOf(map).comparison?.old?.painter.allowForPanels(),
});
