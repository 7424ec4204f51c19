import type { FindingGroup } from "../../engine/protocol.js";
import type { Connection } from "../../viewer/connection.js";

/** A snapshot has no source text, so the engine finds the files and lines of the findings that were made from one. */
export async function addSourcePlaces({ engine }: Connection, groups: FindingGroup[]): Promise<void> {
  const entries = groups.flatMap(({ findings }) => findings);
  const starts = entries.map(([, [start]]) => start);
  const places = await engine.call("sourcePlaces", starts);
  entries.forEach(([finding], index) => Object.assign(finding, places[index]));
}
