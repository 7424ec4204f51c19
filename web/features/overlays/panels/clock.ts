import { fixed } from "../../../ui/format.js";

/** Later times are seconds since 1970. */
const EPOCH_FROM = 1e8;

/** Shows a time as its file has it, so that it can be found there. */
export const clock = (seconds: number) =>
  seconds >= EPOCH_FROM && seconds < 1e11
    ? `${new Date(seconds * 1000).toISOString().slice(11, 22)} UTC`
    : `${fixed(seconds, 2)} s`;

export const trackTitle = (label: string) => (label === "" ? "Track" : /^\d/.test(label) ? `Track ${label}` : label);
