use std::path::Path;

use anyhow::{Context, Result};
use roadlens_engine::ExportFormat;

pub fn format(output: &Path) -> Result<ExportFormat> {
    let ending = output.extension().unwrap_or_default();
    let format = ExportFormat::BY_ENDING.into_iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
    let endings = ExportFormat::BY_ENDING.map(|(ending, _)| format!(".{ending}")).join(" or ");
    Ok(format.with_context(|| format!("{} must end in {endings}", output.display()))?.1)
}
