/** Each option is an attribute of the element, and a parameter of an address. */
export const OPTION_NAMES = [
  "view",
  "selection",
  "route",
  "layers",
  "colouring",
  "theme",
  "controls",
  "car",
  "overlays",
  "time",
  "compare",
  "annotations",
  "step",
] as const;

/** Holds options as text. Null asks for the default, and an option that is left out is not changed. */
export type Options = Partial<Record<(typeof OPTION_NAMES)[number], string | null>>;

/** Collects the options that a source has. */
export function optionsOf(get: (name: string) => string | null): Options {
  return Object.fromEntries(
    OPTION_NAMES.map((name) => [name, get(name)] as const).filter(([, value]) => value !== null),
  );
}
