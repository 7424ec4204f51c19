//! The `rules` verb. It explains a rule in the words of the manual.

use std::io::Write;

use anyhow::Result;
use roadlens_engine::{FORMATS, PROFILES, rules_with_profiles};
use roadlens_gate::find_rules;
use roadlens_source::Rule;
use serde::Serialize;

use crate::{print_json, report::row};

const MANUALS: [&str; 2] = [include_str!("../../../../docs/rules.md"), include_str!("../../../../docs/autoware.md")];

#[derive(clap::Args)]
pub struct Options {
    /// The rule to explain, or a family of Autoware's rules. Without it, all are listed
    rule: Option<String>,
}

#[derive(Serialize)]
pub struct Explanation {
    pub id: &'static str,
    pub title: &'static str,
    pub description: String,
    pub severity: String,
    pub opt_in: bool,
}

pub fn explain(Rule { id, title }: Rule) -> Explanation {
    let of_profiles = PROFILES.iter().flat_map(|profile| profile.rules.iter().copied().flatten());
    let stated = of_profiles.into_iter().find(|(rule, _)| rule.id == id).map(|(_, severity)| *severity);
    // The manual has one row for each family of a profile's rules.
    let name = stated.and(id.split([':', '-']).nth(1)).unwrap_or(id);
    let rows = MANUALS.iter().flat_map(|manual| manual.lines());
    let row = rows.into_iter().find_map(|row| row.strip_prefix("| `")?.strip_prefix(name)?.strip_prefix("` | "));
    let mut cells = row.unwrap_or(title).trim_end_matches(" |").split(" | ").map(without_links);
    let description = cells.next().unwrap_or_default();
    let severity = stated.map(|severity| severity.name().into()).or(cells.next());
    let opt_in = FORMATS.iter().any(|format| format.description().opt_in_rules.contains(&id));
    let mut severity = severity.unwrap_or("error".into()).to_lowercase();
    if let Some(meaning) = grading().filter(|_| severity == "graded") {
        severity = format!("graded {meaning}");
    }
    Explanation { id, title, description, severity, opt_in }
}

/// Gives the sentence in which the manual says what "graded" means.
fn grading() -> Option<&'static str> {
    Some(MANUALS[0].split_once("*Graded* means ")?.1.split_once(". ")?.0)
}

/// Turns `[text](address)` into its text.
fn without_links(cell: &str) -> String {
    let parts = cell
        .split("](")
        .enumerate()
        .map(|(index, part)| if index == 0 { part } else { part.split_once(')').map_or(part, |it| it.1) });
    parts.collect::<String>().replace('[', "")
}

pub fn run(Options { rule }: &Options, json: bool, out: &mut impl Write) -> Result<()> {
    let mut rules = rules_with_profiles();
    if let Some(ids) = rule.as_ref().map(|name| find_rules(name, &rules)).transpose()? {
        rules.retain(|rule| ids.contains(&rule.id));
    }
    let explanations: Vec<_> = rules.into_iter().map(explain).collect();
    if json {
        return Ok(print_json(&serde_json::json!({ "rules": explanations }), out)?);
    }
    for Explanation { id, title, description, severity, opt_in } in explanations {
        writeln!(out, "{id}: {title}{}", if opt_in { " (opt-in)" } else { "" })?;
        if rule.is_some() {
            row(out, "  found", &description)?;
            row(out, "  severity", &severity)?;
        }
    }
    Ok(())
}
