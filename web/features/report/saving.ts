import type { Quote, ReportEntry } from "../../engine/protocol.js";
import { download, stemOf } from "../../io/download.js";
import { savedPage } from "../../io/saved-page.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { payloadOf } from "../share/payload.js";
import { notesOf, type Subject } from "./notes.js";

export const MAX_REPORTED_BYTES = 2400;

/** Describes the findings or the changes that a report can be made of. */
export interface Reportable<T> {
  title: string;
  /** The file's name ends in this. */
  suffix: string;
  all: T[];
  /** These pass the filters, and are reported if the user has chosen none. */
  listed: T[];
  subjectOf: (each: T) => Subject;
  changeIndexOf?: (each: T) => number | undefined;
  quote: (chosen: T[]) => Promise<Quote[][]>;
}

export function chosenOf<T>(map: OpenMap, { all, subjectOf }: Reportable<T>): T[] {
  const notes = notesOf(map);
  return notes.isEmpty ? [] : all.filter((each) => notes.of(subjectOf(each)).isChosen);
}

export async function saveReport<T>(map: OpenMap, reportable: Reportable<T>, extension: "html" | "csv"): Promise<void> {
  const { title, suffix, listed, subjectOf, changeIndexOf, quote } = reportable;
  if (map.isBaked && extension === "html") throw new Error("a baked map cannot be saved in a file. Save the CSV");
  const chosen = chosenOf(map, reportable);
  const reported = chosen.length > 0 ? chosen : listed;
  const quotes = await quote(reported);
  const entries = reported.map((each, index): [ReportEntry, number | null] => [
    { ...subjectOf(each), quotes: quotes[index] ?? [], comment: notesOf(map).of(subjectOf(each)).comment },
    changeIndexOf?.(each) ?? null,
  ]);
  const { blob } = await map.connection.review.call("report", title, entries, extension === "csv");
  // The reviewer's recordings are not for the vendor, nor is the old version unless the report is about it.
  const { files, options, compared } = await payloadOf(map);
  const payload = { files, options: { ...options, car: "none" }, compared: changeIndexOf && compared };
  download(extension === "csv" ? blob : await savedPage(payload, blob), `${stemOf(map.name)}-${suffix}.${extension}`);
}
