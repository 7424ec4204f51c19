// Tells a filter from other text in the search box, before the parser is fetched. The parser has the last word.

/** A filter starts with a comparison, or with the one column that needs none. */
const START = /^(?:[\s(]|not\b)*(?:drivable\b|[a-z_]+\s*(?:[<>=~≤≥≠]|!=))/i;
/** A line from a log has `=`, and seldom another sign. */
const OTHER_SIGN = /[<>~≤≥≠]|!=/;

export interface FilterGuess {
  /** Is false for text such as `road=5`, which is a filter only if the search finds nothing. */
  comesFirst: boolean;
  /** Says when the table opens with the parser's message, if the text is no sound filter. */
  showsFault: "at once" | "after a miss" | "never";
}

/** Returns nothing for text that cannot be a filter. */
export function guessFilter(text: string): FilterGuess | undefined {
  if (!START.test(text)) return undefined;
  const [first = "", ...values] = text.split(/(?<![<>!=])=+/);
  if (OTHER_SIGN.test(first)) return { comesFirst: true, showsFault: "at once" };
  const isSpaced = / ==? /.test(text);
  // Several values without a word between them are from a log, and the search says better what is wrong with those.
  const isJoined = values.slice(0, -1).every((value) => /\b(and|or)\b|&&|\|\|/i.test(value));
  return {
    comesFirst: isSpaced || values.length === 0 || OTHER_SIGN.test(text),
    showsFault: isSpaced && isJoined ? "after a miss" : "never",
  };
}
