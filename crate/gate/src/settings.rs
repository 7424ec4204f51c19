//! Reads `roadlens.toml`.

use roadlens_check::{Finding, Severity};
use roadlens_network::Network;
use roadlens_source::{Findings, Rule, Source, Span};
use roadlens_table::{Table, TableKind};
use serde::{Deserialize, Serialize};

use crate::{
    SettingsError,
    severity::{WrittenSeverities, WrittenSeverity},
    threshold::{Threshold, WrittenThreshold},
};

pub const SETTINGS_FILE: &str = "roadlens.toml";
const VERSION: u32 = 1;

/// A newer version may have keys that this one lacks, so it is read first.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    #[serde(rename = "version")]
    _version: u32,
    profile: Option<String>,
    #[serde(alias = "fail_on")]
    fail_on: Option<WrittenSeverity>,
    ignore: Vec<String>,
    enable: Vec<String>,
    severity: WrittenSeverities,
    threshold: Vec<WrittenThreshold>,
}

/// Rules are given by their full ids.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CheckSettings"))]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub profile: Option<&'static str>,
    pub fail_on: Option<Severity>,
    pub ignored: Vec<&'static str>,
    /// These rules are on, although they are opt-in.
    pub enabled: Vec<&'static str>,
    pub severities: Vec<(&'static str, Severity)>,
    #[serde(skip)]
    thresholds: Vec<Threshold>,
}

/// Gives the ids of the rules that a name stands for. It may lose its prefix, and a numbered family its numbers.
pub fn find_rules(name: &str, rules: &[Rule]) -> Result<Vec<&'static str>, SettingsError> {
    let is_meant = |id: &&str| {
        let family = id.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(family, _)| family);
        let names = [Some(*id), family].into_iter().flatten();
        names
            .flat_map(|own| [own, own.rsplit(':').next().unwrap_or(own)])
            .any(|own| own.eq_ignore_ascii_case(name.trim()))
    };
    let found: Vec<_> = rules.iter().map(|rule| rule.id).filter(is_meant).collect();
    if found.is_empty() { Err(SettingsError::NoRule(name.into())) } else { Ok(found) }
}

impl Settings {
    pub fn read(bytes: Vec<u8>, rules: &[Rule], profiles: &[&'static str]) -> Result<Self, SettingsError> {
        let mut source = Source::default();
        source.add(SETTINGS_FILE, bytes, &Findings::default());
        if let Ok(Versioned { version }) = toml::from_str(source.text())
            && version > VERSION
        {
            return Err(SettingsError::Version(version));
        }
        let written: Written = toml::from_str(source.text()).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start as u32);
            SettingsError::Syntax(source.place(Span { start, end: start }).line, error.message().into())
        })?;
        let thresholds = written.threshold.into_iter().map(Threshold::new).collect::<Result<Vec<_>, _>>()?;
        let mut own_ids = std::collections::HashSet::new();
        if let Some(repeated) = thresholds.iter().find(|it| !own_ids.insert(it.rule.id.to_ascii_lowercase())) {
            return Err(SettingsError::RepeatedName(repeated.rule.id.trim_start_matches("team:").into()));
        }
        let rules = &Vec::from_iter(rules.iter().copied().chain(thresholds.iter().map(|threshold| threshold.rule)));
        let ids = |names: &[String]| names.iter().map(|name| find_rules(name, rules)).collect::<Result<Vec<_>, _>>();
        let mut severities = Vec::new();
        for (name, severity) in written.severity.0 {
            severities.extend(find_rules(&name, rules)?.into_iter().map(|id| (id, severity)));
        }
        let profile = written.profile.map(|name| {
            let known = profiles.iter().copied().find(|known| known.eq_ignore_ascii_case(&name));
            known.ok_or_else(|| SettingsError::NoProfile(name, profiles.join(" or ")))
        });
        Ok(Self {
            profile: profile.transpose()?,
            fail_on: written.fail_on.map(|it| it.0),
            ignored: ids(&written.ignore)?.concat(),
            // Whoever sets a rule's severity wants its findings.
            enabled: ids(&written.enable)?.into_iter().flatten().chain(severities.iter().map(|(id, _)| *id)).collect(),
            severities,
            thresholds,
        })
    }

    pub fn own_rules(&self) -> impl Iterator<Item = Rule> {
        self.thresholds.iter().map(|threshold| threshold.rule)
    }

    pub fn check_thresholds(&self, network: &Network, findings: &Findings) {
        for kind in TableKind::ALL {
            let table = std::cell::LazyCell::new(|| Table::new(network, kind));
            self.thresholds.iter().filter(|it| it.kind == kind).for_each(|it| it.check(network, &table, findings));
        }
    }

    /// Leaves out the findings of rules that are off, and gives the others their severities.
    pub fn apply(&self, findings: &mut Vec<Finding>, opt_in_rules: &[&str]) {
        findings.retain(|Finding { rule, .. }| {
            !self.ignored.contains(rule) && (!opt_in_rules.contains(rule) || self.enabled.contains(rule))
        });
        for finding in findings {
            let stated = self.severities.iter().rfind(|(rule, _)| *rule == finding.rule);
            finding.severity = stated.map_or(finding.severity, |(_, severity)| *severity);
        }
    }
}
