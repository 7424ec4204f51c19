// Filters findings by typed text.

import type { Finding, FindingGroup } from "../../engine/protocol.js";

/** A word with a digit is an id, so `9/0/-1` matches neither `229/0/-1` nor `9/0/-12`. An id may stop at a slash. */
function matcher(word: string): RegExp {
  const plain = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (!/\d/.test(word)) return new RegExp(plain, "i");
  return new RegExp(`(?<![\\w/.-])${plain}${/\w$/.test(word) ? "(?!\\w|\\.\\d)" : ""}`, "i");
}

/** Keeps the findings that have every word, in any order, in their rule, their message or their item's id. */
export function filtered(groups: FindingGroup[], text: string): FindingGroup[] {
  const words = text.replaceAll("−", "-").split(/\s+/).filter(Boolean).map(matcher);
  const narrowed = (group: FindingGroup) => {
    const open = words.filter((word) => !word.test(`${group.title} ${group.rule}`));
    const passes = ({ message, item }: Finding) => open.every((word) => word.test(`${message} ${item ?? ""}`));
    const findings = group.findings.filter(([finding]) => passes(finding));
    return open.length === 0 ? group : { ...group, findings, count: findings.length };
  };
  return groups.map(narrowed).filter(({ count }) => count > 0);
}
