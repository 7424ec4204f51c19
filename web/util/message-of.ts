export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Gives the message without a full stop, to end a longer sentence. */
export const causeOf = (error: unknown) => messageOf(error).replace(/\.$/, "");
