import type { Quote } from "../../engine/protocol.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Span } from "../source/source-view.js";

/** Gives the start of a map's text at each span, with its file and line. */
export async function quotesOf(
  { connection: { engine }, name }: Pick<OpenMap, "connection" | "name">,
  spans: Span[],
  maxBytes: number,
): Promise<Quote[]> {
  const starts = spans.map(([start]) => start);
  const [places, texts] = await Promise.all([
    engine.call("sourcePlaces", starts),
    engine.call("sourceTexts", spans, maxBytes),
  ]);
  return places.map(({ file, line }, index) => ({ file: file ?? name, line, text: texts[index] ?? "" }));
}
