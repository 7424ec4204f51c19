//! Severities as people type them.

use roadlens_check::Severity;
use serde::Deserialize;
use toml::{Table, Value};

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct WrittenSeverity(pub Severity);

/// The table `[severity]`, as each rule's name with its severity.
#[derive(Default, Deserialize)]
#[serde(try_from = "Table")]
pub struct WrittenSeverities(pub Vec<(String, Severity)>);

impl TryFrom<String> for WrittenSeverity {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let known = Severity::ALL.into_iter().find(|severity| severity.name().eq_ignore_ascii_case(text.trim()));
        known.map(Self).ok_or(format!("there is no severity \"{text}\"; expected error, warning or note"))
    }
}

impl TryFrom<Table> for WrittenSeverities {
    type Error = String;

    fn try_from(table: Table) -> Result<Self, String> {
        let mut all = Vec::new();
        for (name, value) in table {
            match value {
                Value::String(text) => all.push((name, WrittenSeverity::try_from(text)?.0)),
                // TOML takes an id that has dots and no quotes for tables inside one another.
                Value::Table(inner) => {
                    let inner = Self::try_from(inner)?.0.into_iter();
                    all.extend(inner.map(|(rest, severity)| (format!("{name}.{rest}"), severity)));
                }
                _ => return Err(format!("[severity] has {name}, which is not \"error\", \"warning\" or \"note\"")),
            }
        }
        Ok(Self(all))
    }
}
