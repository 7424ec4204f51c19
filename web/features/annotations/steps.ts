// Sets the options that a step has, and takes them back when it is left.

import { STEP_OPTIONS, type Step } from "../../io/annotations.js";
import type { Options } from "../../io/option-names.js";
import { applyOptions, currentOptions } from "../../viewer/map-options.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { type OptionError, readOptions } from "../../viewer/options.js";

/** Gives -1 where no step has that name or number. */
export function findStep(steps: Step[], text: string): number {
  const named = steps.findIndex(({ name }) => name?.toLowerCase() === text.toLowerCase());
  return named < 0 && steps[Number(text) - 1] ? Number(text) - 1 : named;
}

export class StepOptions {
  /** Holds what each option was before a step set it. */
  readonly #before = new Map<keyof Options, string | null>();

  constructor(private readonly map: OpenMap) {}

  /** The view is left to the caller. */
  async enter(step: Step | undefined): Promise<OptionError[]> {
    const [current, options, errors] = [currentOptions(this.map), {} as Options, [] as OptionError[]];
    for (const name of STEP_OPTIONS.filter((name) => name !== "view")) {
      const own = step?.[name];
      // A link that was made in a step has that step's options beside it.
      if (own && !this.#before.has(name))
        this.#before.set(name, current[name] === own ? null : (current[name] ?? null));
      if (this.#before.has(name)) options[name] = own ?? this.#before.get(name);
      if (!own) this.#before.delete(name);
    }
    const parsed = readOptions(options, (error) => errors.push(error));
    this.map.ui.changeForNow(parsed.settings);
    return [...errors, ...(await applyOptions(this.map, parsed))];
  }
}
