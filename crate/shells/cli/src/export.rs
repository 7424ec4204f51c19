//! The `export` verb.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use roadlens_engine::Map;
use roadlens_export::{ExportError, ExportFormat, ExportOptions, Exported, ProjectorFile};
use roadlens_input::PROJECTOR_FILE;

use crate::{Syntax, files, finite_number, progress, report};

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = files::MAP_HELP)]
    map: PathBuf,
    /// The file to write; its extension chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Export only a lane, road:ID, junction:ID or another item. Repeat it for more
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    only: Vec<String>,
    /// How far the result may lie from the true curves [default: 0.01, and 0.05 for .xodr]
    #[arg(long, value_name = "METRES", value_parser = finite_number)]
    tolerance: Option<f64>,
    /// Where the map's point 0, 0 is on Earth, for .geojson, .osm and .xodr
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    origin: Option<String>,
    /// For .xodr: write left-hand traffic as one-way roads with the rule RHT, which SUMO needs
    #[arg(long)]
    rht: bool,
    /// Overwrite the input
    #[arg(long)]
    replace_map: bool,
}

pub fn run(
    Options { map, output, only, tolerance, origin, rht, replace_map }: Options,
    elevation: Option<&Path>,
) -> Result<()> {
    let options = ExportOptions { only, tolerance, origin, rht };
    let export = Export::new(&[&map], &output, options, replace_map, Syntax::Flags)?;
    export.save(&files::open(&map, elevation)?, &report::warn)
}

/// An export whose options have been checked, before any long work is done.
pub struct Export<'a> {
    output: &'a Path,
    /// The map has been read from these paths.
    inputs: Vec<PathBuf>,
    format: ExportFormat,
    options: ExportOptions,
    syntax: Syntax,
}

impl<'a> Export<'a> {
    pub fn new(
        inputs: &[&Path],
        output: &'a Path,
        options: ExportOptions,
        replace_map: bool,
        syntax: Syntax,
    ) -> Result<Self> {
        let extensions = ExportFormat::BY_EXTENSION.map(|(extension, _)| format!(".{extension}")).join(" or ");
        let format = ExportFormat::of_extension(&output.extension().unwrap_or_default().to_string_lossy());
        let format = format.with_context(|| format!("{} must end in {extensions}", output.display()))?;
        let is_on_earth = matches!(format, ExportFormat::GeoJson | ExportFormat::Lanelet2 | ExportFormat::OpenDrive);
        ensure!(options.origin.is_none() || is_on_earth, "{} is for .geojson, .osm and .xodr", syntax.name("origin"));
        ensure!(!options.rht || format == ExportFormat::OpenDrive, "{} is for .xodr", syntax.name("rht"));
        if !replace_map {
            inputs.iter().try_for_each(|input| files::ensure_apart(input, output))?;
        }
        Ok(Self { output, inputs: inputs.iter().map(PathBuf::from).collect(), format, options, syntax })
    }

    pub fn save(&self, map: &Map, warn: &dyn Fn(&str)) -> Result<()> {
        let mut exported = Exported::default();
        files::save(self.output, |out| {
            let _spinner = progress::start("Exporting", None);
            exported = map.export(self.format, &self.options, out).map_err(|error| match error {
                ExportError::NoGeoreference => {
                    anyhow!("{error}; say where its point 0, 0 is with {}", self.syntax.given("origin", "LAT,LON"))
                }
                _ => error.into(),
            })?;
            Ok(())
        })?;
        exported.warnings.iter().for_each(|warning| warn(warning));
        exported.projector.map_or(Ok(()), |text| save_projector(&self.inputs, self.output, &text, warn))
    }
}

/// A file that is there already may be another map's, so it is never replaced.
fn save_projector(inputs: &[PathBuf], output: &Path, text: &str, warn: &dyn Fn(&str)) -> Result<()> {
    let projector = ProjectorFile::read(text).context("the export has no usable projector")?;
    let agrees = |other: String| ProjectorFile::read(&other).is_some_and(|other| projector.agrees_with(&other));
    let path = output.with_file_name(PROJECTOR_FILE);
    if path.symlink_metadata().is_err() {
        files::save(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
        if let Some(other) = other_map_beside(output, inputs) {
            warn(&format!("{} is new, and also applies to {}", path.display(), other.display()));
        }
    } else if !(path.is_file() && fs::read_to_string(&path).is_ok_and(agrees)) {
        warn(&format!(
            "{} names another projector, and is left as it is. This map needs {projector}, or Autoware will misplace \
             it; export it into a folder of its own",
            path.display()
        ));
    }
    Ok(())
}

/// Gives a Lanelet2 map in the output's folder that is neither the output nor its source.
fn other_map_beside(output: &Path, inputs: &[PathBuf]) -> Option<PathBuf> {
    let own = Vec::from_iter(inputs.iter().map(AsRef::as_ref).chain([output]).map(|path| path.canonicalize().ok()));
    let files = std::path::absolute(output).ok()?.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    let is_map = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("osm"));
    files.filter(is_map).filter(|path| !own.contains(&path.canonicalize().ok())).min()
}
