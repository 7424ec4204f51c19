// Reads a map's state as options, and applies options to a map.

import { type Options, optionsOf } from "../io/option-names.js";
import type { OpenMap } from "./open-map.js";
import { DEFAULT_LAYERS, kebabCase, type OptionError, type ViewOptions } from "./options.js";

/** Writes the camera to within a tenth of a pixel. */
function cameraText(camera: Float64Array): string {
  const [x = 0, y = 0, z = 0, distance = 1, heading = 0, tilt = 0] = camera;
  const digits = Math.max(Math.ceil(4 - Math.log10(distance)), 0);
  const rounded = (digits: number) => (value: number) => Number(value.toFixed(digits));
  return [...[x, y, z, distance].map(rounded(digits)), ...[heading, tilt].map(rounded(4))].join();
}

/** Returns the options that restore what a map shows. Those at their defaults are left out. */
export function currentOptions({ view, selection, request, states, ui: { settings } }: OpenMap): Options {
  const [labels, draped] = [settings.showsLabels ? ["labels"] : [], request.isDraped ? ["draped"] : []];
  const layers = [...settings.layers, ...labels, ...request.variants, ...draped];
  const range = settings.colourRange ? ` ${settings.colourRange.join(" to ")}` : "";
  const options: Record<string, string | null | undefined> = {
    view: view.isAsOpened ? (view.isTopView ? "top" : "whole") : cameraText(view.camera),
    selection: selection.name,
    ...(layers.join() !== DEFAULT_LAYERS.join() && { layers: layers.map(kebabCase).join() }),
    ...(settings.colourBy !== "none" && { colouring: `${kebabCase(settings.colourBy)}${range}` }),
  };
  for (const state of states) Object.assign(options, state.options);
  return optionsOf((name) => options[name] ?? null);
}

async function applySelection({ selection }: OpenMap, id: string | null): Promise<OptionError | undefined> {
  const isMissing = (await selection.selectById(id)) && id !== null && !selection.selected;
  return isMissing ? { subject: "selection", message: `The map has no "${id}".` } : undefined;
}

/** Resolves to errors about the items that the map does not have. */
export async function applyOptions(map: OpenMap, options: Partial<ViewOptions>): Promise<OptionError[]> {
  const { view, selection } = options;
  if (Array.isArray(view)) map.view.restoreCamera(Float64Array.from(view));
  else if (typeof view === "string") map.view.open(view === "top");
  const selecting = selection === undefined ? [] : [applySelection(map, selection)];
  const errors = await Promise.all([
    ...selecting,
    ...map.states.flatMap((state) => state.applyOptions?.(options) ?? []),
  ]);
  return errors.filter((error) => error !== undefined);
}
