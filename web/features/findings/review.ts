// This module is the entry to the code that is fetched when the findings are first shown.

import { untracked } from "@preact/signals-core";
import { html, nothing } from "lit/html.js";
import { ModuleWorker } from "../../engine/client.js";
import type { Finding, FindingGroup } from "../../engine/protocol.js";
import { chip } from "../../ui/controls.js";
import { counted } from "../../ui/format.js";
import { styleSheet } from "../../ui/style-sheet.js";
import { LatestOnly } from "../../util/latest-only.js";
import { messageOf } from "../../util/message-of.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { noteEditor, noteSign, reportBar } from "../report/panel.js";
import { quotesOf } from "../report/quotes.js";
import { MAX_REPORTED_BYTES } from "../report/saving.js";
import { adjusted, checkBy, criteriaOf, profileOf } from "./criteria.js";
import { type Entry, type Findings, OPT_IN_RULES, SEVERITIES } from "./findings.js";
import styles from "./review.css";

const MAX_RELATED = 12;
const sheet = styleSheet(styles);

const subjectOf = ({ severity, rule, message, item, position }: Finding) => ({
  kind: severity,
  topic: rule,
  message,
  item,
  position,
});
const entriesOf = (groups: FindingGroup[]) => groups.flatMap(({ findings }) => findings);

/** Adds criteria, causes, comments and the report to a map's findings. */
export class Review {
  /** Holds the findings that the criteria add. */
  @reactive private accessor added: FindingGroup[] | Error = [];

  readonly #checking = new LatestOnly();

  constructor(
    private readonly map: OpenMap,
    private readonly findings: Findings,
    private readonly visit: (entry: Entry) => Promise<void>,
  ) {
    const criteria = criteriaOf(map.ui);
    map.ui.addStyles(sheet);
    let checked: unknown[] = [undefined, undefined];
    map.watch(() => {
      const [profile, file] = [criteria.usesProfile ? profileOf(map) : undefined, criteria.team?.file];
      if (profile === checked[0] && file === checked[1]) return;
      checked = [profile, file];
      void this.#checking.run(
        async () => (this.added = await checkBy(map, profile, file).catch((error: unknown) => error as Error)),
      );
    });
    map.watch(() => {
      const [{ showsOptIn, team }, added] = [criteria, Array.isArray(this.added) ? this.added : []];
      // Each group is adjusted once, so that its findings stay the same objects.
      const adjust = perOwner((group: FindingGroup) => adjusted([group], showsOptIn, team?.settings));
      untracked(() => {
        findings.adjust = (groups) => adjusted([...groups, ...added].flatMap(adjust), true, undefined);
        const { severities } = findings.choices;
        const wanted = SEVERITIES.filter((each) => severities.includes(each) || (showsOptIn && each === "note"));
        findings.choose({ severities: wanted });
      });
    });
  }

  async readSettings(dropped: File): Promise<void> {
    const { ui } = this.map;
    // A file on disk cannot be read once it has changed.
    const file = new File([await dropped.arrayBuffer()], dropped.name);
    const settings = await ModuleWorker.once("review", (review) => review.call("readSettings", [file])).catch(
      (cause: unknown) => {
        throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
      },
    );
    Object.assign(criteriaOf(ui), { team: { file, settings }, usesProfile: settings.profile !== null });
    ui.change({ tab: "findings" });
  }

  sign(finding: Finding) {
    return html`${finding.affects_driving ? nothing : html`<span class="quiet">· not on a lane for cars</span>`}
    ${noteSign(this.map, subjectOf(finding))}`;
  }

  details(finding: Finding) {
    const { map } = this;
    const related = finding.cause
      ? entriesOf(this.findings.all).filter(([other]) => other.cause === finding.cause && other !== finding)
      : [];
    const link = (entry: Entry) =>
      html`<button class="lane" title=${entry[0].message} @click=${() => this.visit(entry)}>
        line ${entry[0].line}
      </button> `;
    const causes = html`<p class="related">
      ${counted(related.length, "other finding")} with this cause: ${related.slice(0, MAX_RELATED).map(link)}
    </p>`;
    return html`${related.length > 0 ? causes : nothing} ${noteEditor(map, subjectOf(finding))}`;
  }

  #switches() {
    const { map, added } = this;
    const [criteria, profile] = [criteriaOf(map.ui), profileOf(map)];
    const hasOptIn = [this.findings.groups]
      .flat()
      .some((group) => group && "rule" in group && OPT_IN_RULES.includes(group.rule));
    const chips = [
      profile &&
        chip(
          profile.replace(/^./, (first) => first.toUpperCase()),
          criteria.usesProfile,
          () => (criteria.usesProfile = !criteria.usesProfile),
        ),
      hasOptIn && chip("Opt-in rules", criteria.showsOptIn, () => (criteria.showsOptIn = !criteria.showsOptIn)),
      criteria.team && chip(criteria.team.file.name, true, () => (criteria.team = undefined)),
    ].filter(Boolean);
    if (chips.length === 0) return nothing;
    return html`<div class="chips criteria" role="group" aria-label="Also check by">
      <span class="quiet">Also check by</span> ${chips}
      ${this.#checking.isBusy ? html`<span class="quiet">Checking…</span>` : nothing}
      ${added instanceof Error ? html`<p class="caution" role="alert">That check failed: ${added.message}.</p>` : nothing}
    </div>`;
  }

  footer() {
    const { map } = this;
    const { all, shown } = this.findings;
    const report = {
      title: `Findings in ${map.name}`,
      suffix: "findings",
      all: entriesOf(all),
      listed: entriesOf(shown),
      subjectOf: ([finding]: Entry) => subjectOf(finding),
      quote: async (chosen: Entry[]) =>
        (
          await quotesOf(
            map,
            chosen.map(([, span]) => span),
            MAX_REPORTED_BYTES,
          )
        ).map((quote) => [quote]),
    };
    return html`${this.#switches()} ${all.length > 0 ? reportBar(map, report) : nothing}`;
  }
}
