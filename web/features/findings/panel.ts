import { html, nothing } from "lit/html.js";
import { ref } from "lit/directives/ref.js";
import type { FindingGroup, Severity } from "../../engine/protocol.js";
import { bringIntoView } from "../../ui/bring-into-view.js";
import { amount, counted } from "../../ui/format.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { checkerOf, findingsOf } from "./checker.js";
import { type Entry, keyOf, SEVERITIES } from "./findings.js";
import { GLYPHS } from "./markers.js";

const badge = (severity: Severity) =>
  html`<span class="badge ${severity}" aria-hidden="true">${GLYPHS[severity]}</span>`;

function row(map: OpenMap, entry: Entry) {
  const [finding] = entry;
  const isCurrent = finding === findingsOf(map).choices.current;
  const { review } = checkerOf(map);
  return html`<li>
    <button
      aria-current=${isCurrent}
      ${isCurrent ? ref(bringIntoView) : nothing}
      @click=${() => checkerOf(map).visit(entry)}
    >
      ${finding.message} <span class="quiet">${finding.file} line ${finding.line}:${finding.column}</span>
      ${review?.sign(finding)}
    </button>
    ${isCurrent ? review?.details(finding) : nothing}
  </li>`;
}

function rows(map: OpenMap, { rule, findings, count }: FindingGroup) {
  const listed = findings.slice(0, findingsOf(map).choices.rows);
  const showMore = () => {
    findingsOf(map).showMoreRows();
  };
  const rest = amount(count - listed.length);
  const more =
    listed.length < findings.length
      ? html`<button class="link" @click=${showMore}>Show more of the other ${rest}</button>`
      : html`<p class="quiet">And ${rest} more, which <code>roadlens check</code> lists.</p>`;
  return html`<p class="rule quiet">${rule}</p>
    <ul>
      ${listed.map((entry) => row(map, entry))}
    </ul>
    ${count > listed.length ? more : nothing}`;
}

function group(map: OpenMap, shown: FindingGroup) {
  const isUnfolded = keyOf(shown) === findingsOf(map).choices.unfolded;
  const toggle = () => {
    findingsOf(map).toggleGroup(keyOf(shown));
  };
  return html`<li>
    <button class="heading" aria-expanded=${isUnfolded} @click=${toggle}>
      ${badge(shown.severity)} <span>${shown.title}</span> <span class="quiet">${amount(shown.count)}</span>
    </button>
    ${isUnfolded ? rows(map, shown) : nothing}
  </li>`;
}

function contents(map: OpenMap) {
  const findings = findingsOf(map);
  const chip = (severity: Severity) => {
    const toggle = () => {
      findings.toggleSeverity(severity);
    };
    const isOn = findings.choices.severities.includes(severity);
    const total = counted(findings.count(severity), severity);
    return html`<button class="chip" aria-pressed=${isOn} @click=${toggle}>${badge(severity)} ${total}</button>`;
  };
  const filter = ({ target }: { target: HTMLInputElement }) => {
    findings.choose({ text: target.value });
  };
  return html`<div class="filters">
      ${SEVERITIES.map(chip)}
      <input
        type="search"
        aria-label="Filter findings"
        placeholder="Filter by rule, lane or word"
        .value=${findings.choices.text}
        @input=${filter}
      />
    </div>
    <ul class="groups">
      ${findings.shown.map((shown) => group(map, shown))}
      ${findings.shown.length === 0 ? html`<li><p class="quiet">Nothing passes the filters.</p></li>` : nothing}
      ${findings.choices.text && findings.switchedOff > 0 ? html`<li><p class="quiet">${amount(findings.switchedOff)} more with a severity that is switched off.</p></li>` : nothing}
    </ul>`;
}

export function findingsPanel(map: OpenMap) {
  const [{ groups, all }, { review }] = [findingsOf(map), checkerOf(map)];
  const status = (text: string) => html`<p class="status quiet">${text}</p>`;
  if (!groups) return status("Checking the map…");
  if (groups instanceof Error) return status(`The map could not be checked: ${groups.message}.`);
  return html`${all.length === 0 ? status("No findings") : contents(map)} ${review?.footer()}`;
}
