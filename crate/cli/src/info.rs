use std::io::{self, Write};

use roadlens_engine::Map;

use crate::printable;

const FINDINGS_SHOWN: usize = 20;

pub fn print(map: &Map, json: bool, out: &mut impl Write) -> io::Result<()> {
    let info = map.info();
    if json {
        serde_json::to_writer(&mut *out, info)?;
        return writeln!(out);
    }
    writeln!(out, "format     {} {}", info.format, printable(info.revision.as_deref().unwrap_or_default()))?;
    writeln!(out, "name       {}", printable(&info.name))?;
    for (kind, count) in &info.counts {
        writeln!(out, "{kind:<10} {count}")?;
    }
    let findings = map.findings();
    let hidden = findings.len().saturating_sub(FINDINGS_SHOWN);
    for finding in findings.take(FINDINGS_SHOWN) {
        writeln!(out, "{:<10} line {}: {}", finding.severity, finding.line, printable(&finding.message))?;
    }
    if hidden > 0 {
        writeln!(out, "and {hidden} more repairs")?;
    }
    Ok(())
}
