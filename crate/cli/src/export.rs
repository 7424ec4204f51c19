use std::{io::BufWriter, path::Path};

use anyhow::{Context, Result, ensure};
use roadlens_engine::{ExportFormat, Map};

pub fn format(input: &Path, output: &Path) -> Result<ExportFormat> {
    let is_input = output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_input, "{} is the map itself; choose another file", output.display());
    let ending = output.extension().unwrap_or_default();
    let format = ExportFormat::BY_ENDING.into_iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
    let endings = ExportFormat::BY_ENDING.map(|(ending, _)| format!(".{ending}")).join(" or ");
    Ok(format.with_context(|| format!("{} must end in {endings}", output.display()))?.1)
}

/// The file is written whole or not at all.
pub fn save(map: &Map, format: ExportFormat, output: &Path) -> Result<()> {
    let write = || -> Result<()> {
        let folder = std::path::absolute(output)?.with_file_name("");
        // Created like any file, so that it gets the usual permissions.
        let draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        let mut out = BufWriter::new(draft);
        map.export(format, &mut out)?;
        out.into_inner()?.persist(output)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", output.display()))
}
