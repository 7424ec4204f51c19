import { html, nothing } from "lit/html.js";
import { counted } from "../../ui/format.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { findingsOf } from "./checker.js";
import { SEVERITIES } from "./findings.js";

/** Shows the worst severity and its count on the tab. */
export function findingsBadge(map: OpenMap) {
  const findings = findingsOf(map);
  if (!Array.isArray(findings.groups)) return nothing;
  const severity = SEVERITIES.find((each) => findings.count(each) > 0);
  const count = severity ? findings.count(severity) : 0;
  const words = severity ? counted(count, severity) : "No findings";
  const text = count > 99 ? "99+" : severity ? count : "✓";
  return html`<span class="badge ${severity ?? "sound"}" role="img" title=${words} aria-label=${words}>${text}</span>`;
}
