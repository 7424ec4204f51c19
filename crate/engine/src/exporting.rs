//! A map keeps its own text where it is exported to its own format. Any other export is written from its snapshot.

use std::io::Write;

use roadlens_export::{ExportError, ExportFormat, ExportOptions, Exported};
use roadlens_format::{EditError, InputFile, Rewritten};
use roadlens_input::Inputs;
use roadlens_terrain::Heights;

use crate::{FORMATS, Map, MapSnapshot, reading::Reading};

impl MapSnapshot {
    pub fn export(
        &self,
        format: ExportFormat,
        options: &ExportOptions,
        out: &mut dyn Write,
    ) -> Result<Exported, ExportError> {
        roadlens_export::export(&self.network, &self.name, self.georeference.as_ref(), format, options, out)
    }
}

impl Map {
    pub fn export(
        &self,
        format: ExportFormat,
        options: &ExportOptions,
        out: &mut dyn Write,
    ) -> Result<Exported, ExportError> {
        match self.rewrite(format, options, out)? {
            Some(exported) => Ok(exported),
            None => self.shared.export(format, options, out),
        }
    }

    /// Writes nothing and gives nothing unless the format is the map's own.
    pub(crate) fn rewrite(
        &self,
        format: ExportFormat,
        options: &ExportOptions,
        out: &mut dyn Write,
    ) -> Result<Option<Exported>, ExportError> {
        if !self.format.extensions().iter().any(|own| ExportFormat::of_extension(own) == Some(format)) {
            return Ok(None);
        }
        options.only.iter().try_for_each(|name| self.network().require_item(name).map(drop))?;
        options.checked_tolerance()?;
        let given = options.given_georeference(self.georeference())?;
        let Some(rewritten) = self.parsed.document.rewrite(given.as_ref()) else { return Ok(None) };
        let Rewritten { text, mut warnings, projector } = rewritten?;
        self.source().ensure_was_readable()?;
        out.write_all(if options.only.is_empty() { text } else { part_of(text, &options.only)? }.as_bytes())?;
        if self.network().terrain.is_some() {
            warnings.push(format!(
                "The {} map keeps its own heights, whatever the elevation model says",
                self.format.title
            ));
        }
        if options.rht && format == ExportFormat::OpenDrive {
            warnings.push("An OpenDRIVE map keeps its own text, so no road gets the right-hand rule".into());
        }
        Ok(Some(Exported { warnings, projector }))
    }
}

fn part_of(text: String, names: &[String]) -> Result<String, EditError> {
    let reading = Reading::start(Inputs::sort(vec![InputFile::new("", text)], FORMATS)?, Vec::new())?;
    Ok(Map::read(reading, None, Heights::Own, &|_| ())?.editing().cut_out(names)?.text)
}
