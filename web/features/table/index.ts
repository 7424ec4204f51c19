// Lists lanes, roads, junctions and signals. All that does it is fetched when it is first wanted.

import { reactive } from "../../util/reactive.js";
import { registerFeature } from "../../viewer/feature.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import type { ListingWithPanel } from "./panel.js";

class TableState implements MapState {
  @reactive accessor listing: ListingWithPanel | undefined;

  constructor(private readonly map: OpenMap) {}

  get isBusy(): boolean {
    return this.listing?.isBusy ?? false;
  }

  async load(): Promise<ListingWithPanel | undefined> {
    const { ui } = this.map;
    const loaded = await import("./panel.js").catch(ui.reportUnfetched.bind(ui));
    return (this.listing ??= loaded && new loaded.ListingWithPanel(this.map));
  }

  onDraw(): void {
    this.listing?.marks.draw(this.map.view);
  }

  copyFrom(old: OpenMap): void {
    const { query } = stateOf(old).listing ?? {};
    if (query) void this.load().then((listing) => listing?.ask(query));
  }
}

const stateOf: (map: OpenMap) => TableState = mapState((map) => new TableState(map));

const toggle = async (map: OpenMap) => (await stateOf(map).load())?.toggle();

/** Opens the table with a filter, and says whether it has. One that is not sound opens it only with `showsFault`. */
export const openFilter = async (map: OpenMap, text: string, showsFault: boolean) =>
  (await (await stateOf(map).load())?.openWith(text, showsFault)) ?? false;

registerFeature({
  actions: [
    {
      group: "Review",
      order: 50,
      title: "Table of lanes and roads",
      keywords: "list filter radius width junctions signals CSV",
      isInMenu: true,
      isOffered: ({ ui }) => ui.isApp,
      isOn: (map) => stateOf(map).listing?.query !== undefined,
      run: toggle,
    },
  ],
  parts: [
    { place: "overlay", order: 6, render: (map) => stateOf(map).listing?.layer() },
    { place: "below", order: 30, render: (map) => stateOf(map).listing?.pane() },
  ],
});
