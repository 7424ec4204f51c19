import { perOwner } from "../util/per-owner.js";
import { reactive } from "../util/reactive.js";
import type { Action, Part, PlaceName } from "./feature.js";
import type { OpenMap } from "./open-map.js";
import type { Viewer } from "./viewer.js";

/** A tool is a feature whose code is fetched when it is first chosen. */
export interface Tool {
  readonly isOpen: boolean;
  toggle(map: OpenMap): unknown;
  readonly parts: Partial<Record<PlaceName, (map: OpenMap) => unknown>>;
}

interface ToolSpec<T extends Tool> {
  action: Omit<Action, "run" | "isOn">;
  /** Gives the order of each place that the tool adds to. */
  orders: Partial<Record<PlaceName, number>>;
  load(viewer: Viewer): Promise<T>;
}

class LazyTool<T extends Tool> {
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

/** Returns the parts and the action to register, and the function that finds a viewer's instance of the tool. */
export function lazyTool<T extends Tool>(spec: ToolSpec<T>) {
  const toolOf = perOwner((viewer: Viewer) => new LazyTool(spec, viewer));
  const action: Action = {
    ...spec.action,
    isInMenu: true,
    run: (_, viewer) => toolOf(viewer).toggle(),
    // A dialog is no mode that stays on.
    isOn: spec.orders.dialogs ? undefined : (_, viewer) => toolOf(viewer).tool?.isOpen ?? false,
  };
  const parts = (Object.entries(spec.orders) as [PlaceName, number][]).map(([place, order]): Part => ({
    place,
    order,
    render: (map, viewer) => toolOf(viewer).tool?.parts[place]?.(map),
  }));
  return { toolOf, parts, actions: [action] };
}
