import type { LightColour } from "../../engine/protocol.js";

const COLOURS: (LightColour | null)[] = ["red", "amber", "green", null];

export function colourFrom(value: unknown): LightColour | null {
  const colour = COLOURS.find((known) => known === (typeof value === "string" ? value.toLowerCase() : value));
  if (colour === undefined) throw new TypeError("A light is red, amber, green or null.");
  return colour;
}
