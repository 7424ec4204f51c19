// Finds an author's marks on the map.

import { type Highlight, MARK_COLOURS, PLAIN_MARK_COLOUR } from "../../engine/protocol.js";
import type { Mark } from "../../io/annotations.js";
import { fixed } from "../../ui/format.js";
import { messageOf } from "../../util/message-of.js";
import type { Connection } from "../../viewer/connection.js";

/** Highlights without a colour take these in turn. */
export const COLOURS = new Map(MARK_COLOURS);

type Engine = Connection["engine"];

export interface FoundMark {
  colour: string;
  text: string;
  anchor: number[];
  /** A dimension has a line between two ends. */
  ends?: number[][];
  highlights: Highlight[];
  /** These points enclose the mark. */
  extent: number[][];
}

function colourFrom(text: string): string {
  const named = COLOURS.get(text.toLowerCase());
  if (!named && !/^#([\da-f]{3}){1,2}$/i.test(text))
    throw new Error(`the colour "${text.slice(0, 60)}" is not #rrggbb, or one of ${[...COLOURS.keys()].join(", ")}`);
  return named ?? (text.length === 4 ? text.replace(/\w/g, "$&$&") : text);
}

function required<T>(value: T | null | undefined, lack: string): T {
  if (value === null || value === undefined) throw new Error(lack);
  return value;
}

async function find(engine: Engine, mark: Mark, usual: string): Promise<FoundMark> {
  const { kind, at, text = "" } = mark;
  const colour = mark.colour ? colourFrom(mark.colour) : usual;
  const position = async (place: string) => (await engine.call("place", place)).position;
  if (kind === "note") {
    const anchor = await position(required(at, 'a note needs "at"'));
    return { colour, text, anchor, highlights: [], extent: [anchor] };
  }
  if (kind === "highlight") {
    const items = await engine.call("loneHighlights", required(mark.items, 'a highlight needs "items"'));
    const anchor = at ? await position(at) : (items[0]?.position ?? []);
    const extent = [anchor, ...items.flatMap(({ corners }) => corners)];
    return { colour, text, anchor, highlights: items.map(({ highlight }) => highlight), extent };
  }
  const lack = 'a dimension needs "from" and "to", or "at" on a lane';
  const ends = at
    ? required((await engine.call("place", at)).edges, lack)
    : [await position(required(mark.from, lack)), await position(required(mark.to, lack))];
  const [from = [], to = []] = ends as number[][];
  const across = from.map((start, axis) => (to[axis] ?? start) - start);
  const anchor = from.map((start, axis) => start + (across[axis] ?? 0) / 2);
  return {
    colour,
    text: `${text} ${fixed(Math.hypot(...across), 2)} m`.trim(),
    anchor,
    ends,
    highlights: [],
    extent: ends,
  };
}

/** A mark that cannot be found costs only itself, and gives a clause. */
export async function findMarks(engine: Engine, marks: Mark[]) {
  const [turns, faults] = [[...COLOURS.values()], new Set<string>()];
  let turn = 0;
  const finding = marks.map((mark) =>
    find(
      engine,
      mark,
      (mark.kind === "highlight" ? turns[turn++ % turns.length] : undefined) ?? PLAIN_MARK_COLOUR,
    ).catch((error: unknown) => {
      faults.add(messageOf(error));
      return [];
    }),
  );
  return { found: (await Promise.all(finding)).flat(), faults: [...faults] };
}
