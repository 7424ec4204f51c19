// Reads and writes the annotations of docs/figures.md. They are stored in links, so no key may change its meaning.

import { MAX_MARKS } from "../engine/protocol.js";

const VERSION = 1;
const KINDS = ["highlight", "note", "dimension"] as const;
const MARK_FIELDS = ["items", "at", "from", "to", "colour", "text"] as const;
/** A step sets these options of the element. */
export const STEP_OPTIONS = ["view", "selection", "route", "layers", "colouring", "time"] as const;
const STEP_FIELDS = ["name", "text", ...STEP_OPTIONS] as const;

type Fields<Names extends readonly string[]> = Partial<Record<Names[number], string>>;

export interface Mark extends Fields<typeof MARK_FIELDS> {
  kind: (typeof KINDS)[number];
}

export interface Content {
  dim: boolean;
  marks: Mark[];
}

export type Step = Content & Fields<typeof STEP_FIELDS>;

/** Its own marks are shown in every step. */
export interface Annotations extends Content {
  steps: Step[];
}

export const NO_ANNOTATIONS: Annotations = { dim: false, marks: [], steps: [] };

function objectsIn(value: unknown = [], name: string): Record<string, unknown>[] {
  const isList = Array.isArray(value) && value.every((item) => typeof item === "object" && item !== null);
  if (!isList) throw new Error(`"${name}" is not a list of objects`);
  return value as Record<string, unknown>[];
}

function fieldsOf<Names extends readonly string[]>(object: Record<string, unknown>, names: Names): Fields<Names> {
  const entries = names.flatMap((name) => {
    const value = object[name] ?? "";
    if (typeof value !== "string") throw new Error(`"${name}" is not text`);
    return value.trim() ? [[name, value.trim()]] : [];
  });
  return Object.fromEntries(entries) as Fields<Names>;
}

function contentOf(object: Record<string, unknown>): Content {
  const marks = objectsIn(object.marks, "marks").map((mark) => {
    const kind = KINDS.find((known) => known === mark.kind);
    if (!kind) throw new Error(`the kind of a mark is not one of ${KINDS.join(", ")}`);
    return { kind, ...fieldsOf({ colour: mark.color, ...mark }, MARK_FIELDS) };
  });
  return { dim: object.dim === true, marks };
}

/** Throws the cause as a clause. Keys that it does not know are passed over. */
export function readAnnotations(text: string): Annotations {
  const [object = {}] = objectsIn([JSON.parse(text || "{}")], "annotations");
  if (Number(object.version) > VERSION)
    throw new Error(`they have version ${String(Number(object.version))}, and are for a newer Roadlens`);
  const steps = objectsIn(object.steps, "steps").map((step) => ({
    ...fieldsOf(step, STEP_FIELDS),
    ...contentOf(step),
  }));
  const read = { ...contentOf(object), steps };
  if ([read, ...steps].flatMap(({ marks }) => marks).length > MAX_MARKS)
    throw new Error(`they have over ${String(MAX_MARKS)} marks`);
  return read;
}

/** Gives no text where there is nothing to show. */
export function writeAnnotations(annotations: Annotations): string | undefined {
  if (annotations.marks.length + annotations.steps.length === 0) return undefined;
  const isDefault = (value: unknown) => !value || (Array.isArray(value) && value.length === 0);
  return JSON.stringify({ version: VERSION, ...annotations }, (_, value: unknown) =>
    isDefault(value) ? undefined : value,
  );
}
