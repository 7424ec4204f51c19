import { iconButton } from "../ui/controls.js";
import type { Icon } from "../ui/icons.js";
import { perOwner } from "../util/per-owner.js";
import { reactive } from "../util/reactive.js";
import type { Part, PlaceName } from "./feature.js";
import type { OpenMap } from "./open-map.js";
import type { Viewer } from "./viewer.js";

/** A tool is a feature whose code is fetched when its toolbar button is first pressed. */
export interface Tool {
  readonly isOpen: boolean;
  toggle(map: OpenMap): unknown;
  readonly parts: Partial<Record<PlaceName, (map: OpenMap) => unknown>>;
}

interface ToolSpec<T extends Tool> {
  label: string;
  icon: Icon;
  /** Gives the order of each place that the tool adds to. Its button is in `tools`. */
  orders: { tools: number } & Partial<Record<PlaceName, number>>;
  load(viewer: Viewer): Promise<T>;
}

export class LazyTool<T extends Tool> {
  @reactive accessor tool: T | undefined;

  #loading: Promise<T> | undefined;

  constructor(
    private readonly spec: ToolSpec<T>,
    private readonly viewer: Viewer,
  ) {}

  /** Shows a notice and resolves to nothing if the code cannot be fetched. */
  async load(): Promise<T | undefined> {
    const { ui } = this.viewer;
    ui.dismiss("tool");
    try {
      this.tool = await (this.#loading ??= this.spec.load(this.viewer));
    } catch {
      this.#loading = undefined;
      ui.reportUnfetched();
    }
    return this.tool;
  }

  async toggle(): Promise<void> {
    const tool = await this.load();
    if (this.viewer.maps.current) tool?.toggle(this.viewer.maps.current);
  }
}

/** Returns the parts to register, and the function that finds a viewer's instance of the tool. */
export function lazyTool<T extends Tool>(spec: ToolSpec<T>) {
  const toolOf = perOwner((viewer: Viewer) => new LazyTool(spec, viewer));
  const button = (lazy: LazyTool<T>) =>
    iconButton(spec.icon, spec.label, () => void lazy.toggle(), lazy.tool?.isOpen ?? false);
  const parts = (Object.entries(spec.orders) as [PlaceName, number][]).map(([place, order]): Part => ({
    place,
    order,
    render: (map, viewer) => (place === "tools" ? button(toolOf(viewer)) : toolOf(viewer).tool?.parts[place]?.(map)),
  }));
  return { toolOf, parts };
}
