//! A team's own rules, as filters on the columns of a table.

use roadlens_check::Severity;
use roadlens_network::{Item, Network};
use roadlens_source::{FindingSite, Findings, Rule, rounded};
use roadlens_table::{Filter, Table, TableKind, Value};
use serde::Deserialize;

use crate::{SettingsError, severity::WrittenSeverity};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenThreshold {
    name: String,
    #[serde(default)]
    table: TableKind,
    #[serde(rename = "where")]
    condition: String,
    severity: Option<WrittenSeverity>,
    message: Option<String>,
}

pub struct Threshold {
    pub rule: Rule,
    pub kind: TableKind,
    filter: Filter,
    severity: Severity,
}

impl Threshold {
    pub fn new(
        WrittenThreshold { name, table, condition, severity, message }: WrittenThreshold,
    ) -> Result<Self, SettingsError> {
        if name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it)) {
            return Err(SettingsError::ThresholdName(name));
        }
        let filter = Filter::parse(&condition, table).map_err(|cause| SettingsError::Condition(name.clone(), cause))?;
        let title = message.filter(|text| !text.trim().is_empty()).unwrap_or(condition);
        // Rules are constants everywhere else, and a process reads its settings only a few times.
        let rule = Rule { id: format!("team:{name}").leak(), title: title.leak() };
        Ok(Self { rule, kind: table, filter, severity: severity.map_or(Severity::Error, |it| it.0) })
    }

    pub fn check(&self, network: &Network, table: &Table, findings: &Findings) {
        for row in table.select(&self.filter, None) {
            let mut values: Vec<_> = (self.filter.columns.iter())
                .map(|column| match (self.kind.columns()[*column].name, &row.cells[*column].value) {
                    (name, Value::Number(number)) => format!("{name} {}", rounded(*number, 3)),
                    (name, Value::Empty) => format!("no {name}"),
                    (name, value) => format!("{name} {value}"),
                })
                .collect();
            values.dedup();
            let (name, noun) =
                (network.item_name(row.item), if matches!(row.item, Item::Lane(_)) { "lane " } else { "" });
            let message = format!("{noun}{name} has {}: {}", values.join(", "), self.rule.title);
            let position = self.filter.position(row).or_else(|| Some(network.position(row.item).into()));
            let site = FindingSite { position, item: Some(name), ..network.details(row.item).span.into() };
            findings.report(self.severity, site, self.rule, message);
        }
    }
}
