export const TOO_OLD =
  "This browser is too old for the map viewer, which needs Chrome 123, Firefox 124 or Safari 17.5.";

/** Of all that the viewer uses, browsers got these two last. */
export const isTooOld = () => !CSS.supports("color", "light-dark(red, red)") || !("any" in AbortSignal);
