// Applies a profile, opt-in rules and a team's settings to the findings, as `roadlens check` does.

import { type CheckSettings, type FindingGroup, PROFILES } from "../../engine/protocol.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";
import { keyOf, OPT_IN_RULES } from "./findings.js";
import { addSourcePlaces } from "./source-places.js";

/** The criteria hold for every map of a viewer. */
class Criteria {
  @reactive accessor usesProfile = false;
  @reactive accessor showsOptIn = false;
  @reactive accessor team: { file: File; settings: CheckSettings } | undefined;
}

export const criteriaOf = perOwner<UiState, Criteria>(() => new Criteria());

/** A baked map lacks the elements that a profile is about. */
export const profileOf = ({ format, isBaked }: OpenMap) => (isBaked ? undefined : PROFILES[format.id]);

/** Gives the findings of a profile and of a team's thresholds. */
export async function checkBy(
  { connection }: OpenMap,
  profile: string | undefined,
  settings: File | undefined,
): Promise<FindingGroup[]> {
  if (!profile && !settings) return [];
  const input = profile ? (await connection.engine.call("profileInput")).blob : new Blob();
  const groups = await connection.review.call("checkBy", profile ?? null, [input, settings ?? new Blob()]);
  await addSourcePlaces(connection, groups);
  return groups;
}

/** Groups that come to have the same rule and severity are joined. */
export function adjusted(
  groups: FindingGroup[],
  showsOptIn: boolean,
  settings: CheckSettings | undefined,
): FindingGroup[] {
  const { ignored = [], enabled = [], severities = [] } = settings ?? {};
  const isOn = ({ rule }: FindingGroup) =>
    !ignored.includes(rule) && (showsOptIn || enabled.includes(rule) || !OPT_IN_RULES.includes(rule));
  const joined = new Map<string, FindingGroup>();
  for (const group of groups.filter(isOn)) {
    const severity = severities.findLast(([rule]) => rule === group.rule)?.[1] ?? group.severity;
    const key = keyOf({ ...group, severity });
    const { count = 0, findings = [] } = joined.get(key) ?? {};
    const own = group.findings.map(([finding, span]): [typeof finding, typeof span] => [
      severity === finding.severity ? finding : { ...finding, severity },
      span,
    ]);
    joined.set(key, { ...group, severity, count: count + group.count, findings: [...findings, ...own] });
  }
  return [...joined.values()];
}
