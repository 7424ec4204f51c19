import { type Finding, type FindingGroup, FORMATS, type Severity } from "../../engine/protocol.js";
import { reactive } from "../../util/reactive.js";
import type { Span } from "../source/source-view.js";
import { filtered } from "./filter.js";

export const SEVERITIES: Severity[] = ["error", "warning", "note"];
export const OPT_IN_RULES = FORMATS.flatMap(({ optInRules }) => optInRules);
const ROWS_PER_PAGE = 50;

export type Entry = [Finding, Span];

export const keyOf = ({ rule, severity }: Pick<Finding, "rule" | "severity">) => `${severity} ${rule}`;

/** Holds what the user has chosen to see. */
interface Choices {
  isOpen: boolean;
  severities: Severity[];
  text: string;
  /** These hold the key of the unfolded group, and how many of its rows are shown. */
  unfolded: string | undefined;
  rows: number;
  current: Finding | undefined;
}

/** Holds a map's findings, and the user's view of them. */
export class Findings {
  /** Is undefined while the map is being checked, and an error if the check failed. */
  @reactive accessor groups: FindingGroup[] | Error | undefined;
  /** Holds the findings from driving every lane. */
  @reactive accessor driven: FindingGroup[] = [];
  /** Adds, drops and ranks groups by the user's criteria. */
  @reactive accessor adjust = (groups: FindingGroup[]) => groups.filter(({ rule }) => !OPT_IN_RULES.includes(rule));
  @reactive accessor choices: Choices = {
    isOpen: false,
    severities: ["error", "warning"],
    text: "",
    unfolded: undefined,
    rows: ROWS_PER_PAGE,
    current: undefined,
  };
  /** Holds the groups and findings that pass the filters. */
  @reactive accessor shown: FindingGroup[] = [];
  /** Counts the findings that match the text but have a severity that is switched off. */
  @reactive accessor switchedOff = 0;
  /** Holds the findings that are marked on the map, most important first, with three coordinates for each. */
  @reactive accessor marked: { entries: Entry[]; points: Float64Array } = { entries: [], points: new Float64Array() };

  get all(): FindingGroup[] {
    const all = this.adjust([...(Array.isArray(this.groups) ? this.groups : []), ...this.driven]);
    return all.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  }

  count(severity: Severity): number {
    return this.all.reduce((sum, group) => sum + (group.severity === severity ? group.count : 0), 0);
  }

  receive(groups: FindingGroup[] | Error): void {
    this.groups = groups;
    const hasOnlyNotes = this.count("error") + this.count("warning") === 0;
    this.choose(hasOnlyNotes ? { severities: SEVERITIES } : {});
  }

  toggleSeverity(severity: Severity): void {
    const { severities } = this.choices;
    this.choose({ severities: SEVERITIES.filter((each) => severities.includes(each) !== (each === severity)) });
  }

  toggleGroup(key: string): void {
    this.choose({ unfolded: key === this.choices.unfolded ? undefined : key, rows: ROWS_PER_PAGE });
  }

  showMoreRows(): void {
    this.choose({ rows: this.choices.rows + ROWS_PER_PAGE });
  }

  /** Also unfolds the finding's group down to its row. */
  makeCurrent(current: Finding): void {
    const unfolded = keyOf(current);
    const row = this.shown.find((group) => keyOf(group) === unfolded)?.findings.findIndex(([each]) => each === current);
    const rows = unfolded === this.choices.unfolded ? this.choices.rows : ROWS_PER_PAGE;
    this.choose({ current, unfolded, rows: Math.max(rows, (row ?? 0) + 1) });
  }

  choose(changes: Partial<Choices>): void {
    const { isOpen, severities, text, current } = (this.choices = { ...this.choices, ...changes });
    const passing = filtered(this.all, text);
    this.shown = passing.filter(({ severity }) => severities.includes(severity));
    this.switchedOff = passing.reduce((sum, group) => sum + (this.shown.includes(group) ? 0 : group.count), 0);
    const placed = isOpen ? this.shown.flatMap(({ findings }) => findings).filter(([{ position }]) => position) : [];
    const entries = placed.sort(([a], [b]) => Number(b === current) - Number(a === current));
    this.marked = { entries, points: Float64Array.from(entries.flatMap(([{ position }]) => position ?? [])) };
  }
}
