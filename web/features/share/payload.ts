import type { SharePayload } from "../../io/payload.js";
import { currentOptions } from "../../viewer/map-options.js";
import type { OpenMap } from "../../viewer/open-map.js";

export const overlaysOf = ({ states }: OpenMap) => states.flatMap((state) => state.sharedOverlays ?? []);

export const comparedOf = ({ states }: OpenMap) => states.find((state) => state.comparedFiles)?.comparedFiles;

/** Gives all that a map shows. */
export async function payloadOf(map: OpenMap): Promise<SharePayload> {
  await Promise.all(map.states.flatMap((state) => state.fetching ?? []));
  return {
    files: map.request.files,
    options: currentOptions(map),
    overlays: overlaysOf(map),
    compared: comparedOf(map),
  };
}
