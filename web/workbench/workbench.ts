// The app's buttons for taking a map onward. What is behind each is fetched when it is first pressed.

import { html, svg } from "lit";
import type { Draft } from "../app/drafts.js";
import type { Library } from "../app/library.js";
import type { Desk, Place } from "../element/desk.js";
import type { OpenMap } from "../element/open-map.js";
import { iconButton } from "../element/panels/controls.js";
import { row, table } from "../element/panels/table.js";
import { isTyping } from "../element/shortcuts.js";
import type { Editing } from "./edit/editing.js";
import type { Tool } from "./tool.js";

const TOOLS = {
  edit: {
    label: "Edit (E)",
    icon: svg`<path d="m3.5 16.5 1-4 9-9 3 3-9 9zm8-11 3 3" />`,
    load: async (desk: Desk, library: Library) => new (await import("./edit/editing.js")).Editing(desk, library),
  },
  export: {
    label: "Export",
    icon: svg`<path d="M10 3v9.5m-3.5-3.5 3.5 3.5 3.5-3.5M3.5 13.5v3h13v-3" />`,
    load: async (desk: Desk) => new (await import("./export/exporting.js")).Exporting(desk),
  },
  ros: {
    label: "ROS 2",
    icon: svg`<circle class="solid" cx="10" cy="10" r="1.2" /><path d="M6.8 6.8a4.5 4.5 0 0 0 0 6.4m6.4 0a4.5 4.5 0 0 0 0-6.4M4.3 4.3a8 8 0 0 0 0 11.4m11.4 0a8 8 0 0 0 0-11.4" />`,
    load: async (desk: Desk) => new (await import("./ros/ros.js")).Ros(desk),
  },
};

type Name = keyof typeof TOOLS;

const NAMES = Object.keys(TOOLS) as Name[];
const KEYS = { "Edit the map": "E", "Undo, redo": "Ctrl+Z Ctrl+Y", Save: "Ctrl+S" };

export class Workbench {
  readonly #tools = new Map<Name, Tool>();

  constructor(
    private readonly desk: Desk,
    private readonly library: Library,
  ) {
    addEventListener("keydown", this.#onKey);
    addEventListener("beforeunload", (event) => {
      const hasWork = [...this.#tools.values()].some((tool) => tool.hasUnsavedWork);
      if (hasWork || desk.shelf.maps.some(({ isUnsaved }) => isUnsaved)) event.preventDefault();
    });
  }

  /** Nothing where it cannot be fetched, which is then on screen. */
  async #tool(name: Name): Promise<Tool | undefined> {
    const { desk } = this;
    desk.retract("tool");
    const tool = this.#tools.get(name) ?? (await TOOLS[name].load(desk, this.library).catch(() => undefined));
    const message = "That part of the viewer could not be fetched. Try again, or reload the page.";
    if (!tool) desk.tell({ message, isError: true, subjects: ["tool"] });
    else if (!this.#tools.has(name)) this.#tools.set(name, tool);
    return this.#tools.get(name);
  }

  async #toggle(name: Name): Promise<void> {
    const tool = await this.#tool(name);
    this.desk.run((map) => tool?.toggle(map));
  }

  /** Says whether it has worked. */
  readonly restore = async (draft: Draft): Promise<boolean> => {
    const editing = (await this.#tool("edit")) as Editing | undefined;
    return (await editing?.restore(draft)) ?? false;
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    const map = this.desk.shelf.current;
    if (!map || event.defaultPrevented) return;
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || isTyping(event));
    if (isPlain && event.key.toUpperCase() === "E") void this.#toggle("edit");
    else if (![...this.#tools.values()].some((tool) => tool.takeKey?.(event, map))) return;
    event.preventDefault();
  };

  follow(): void {
    const map = this.desk.shelf.current;
    if (map) for (const tool of this.#tools.values()) tool.follow?.(map);
  }

  /** Nothing where it adds nothing. */
  readonly part = (place: Place, map: OpenMap): unknown => {
    if (place === "tools") {
      const isOpen = (name: Name) => this.#tools.get(name)?.isOpen ?? false;
      return NAMES.map((name) =>
        iconButton(TOOLS[name].icon, TOOLS[name].label, () => void this.#toggle(name), isOpen(name)),
      );
    }
    if (place === "help") {
      const keys = (all: string) => all.split(" ").map((key) => html`<kbd>${key}</kbd>`);
      return table(
        Object.entries(KEYS).map(([title, all]) => row(title, keys(all))),
        "Edit",
      );
    }
    const parts = NAMES.map((name) => this.#tools.get(name)?.parts[place]?.(map));
    return parts.some(Boolean) ? parts : undefined;
  };
}
