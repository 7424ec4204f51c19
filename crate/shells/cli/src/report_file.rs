//! Saves findings or changes as a report: one HTML file with the live map, or CSV.

use std::{
    collections::HashMap,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};
use roadlens_engine::Map;
use roadlens_format::InputFile;
use roadlens_report::{Entry, Report};
use roadlens_source::{Findings, Source, Table};
use serde_json::json;

use crate::{
    files::{self, name_of},
    report::warn,
    site,
};

/// The whole page must fit in one string of a browser.
const MAX_CHARACTERS: usize = 500_000_000;

#[derive(clap::Args)]
#[group(id = "report options")]
pub struct Options {
    /// Also write a report: .html, with pictures and the live map, or .csv
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// A report's CSV with comments filled in. Only the entries that it still has are reported
    #[arg(long, value_name = "FILE", requires = "output")]
    comments: Option<PathBuf>,
}

pub struct ReportedMap {
    /// These come from [`Options::keep`].
    pub files: Vec<InputFile>,
    pub map: Map,
}

fn is_csv(output: &Path) -> Result<bool> {
    match output.extension().map(|it| it.to_ascii_lowercase()).as_deref().and_then(|it| it.to_str()) {
        Some("csv") => Ok(true),
        Some("html" | "htm") => Ok(false),
        _ => bail!("{} must end in .html or .csv", output.display()),
    }
}

fn with_comments(entries: Vec<Entry>, path: &Path) -> Result<Vec<Entry>> {
    let mut source = Source::default();
    let span = source.add("", std::fs::read(path)?, &Findings::default());
    let table = Table::parse(&source, span, &["id", "comment"]).context("it has no columns called id and comment")?;
    let rows = table.rows().filter(|row| !row.text("id").is_empty());
    let comments: HashMap<_, _> = rows.map(|row| (row.text("id").to_ascii_lowercase(), row.text("comment"))).collect();
    let ids: std::collections::HashSet<_> = entries.iter().map(Entry::id).collect();
    ensure!(!comments.is_empty() || ids.is_empty(), "it has no rows, so the report would be empty");
    let gone = comments.keys().filter(|id| !ids.contains(*id)).count();
    if gone > 0 {
        warn(&format!("{}: {gone} of its rows are about nothing that is found now", path.display()));
    }
    // The apostrophe has kept a spreadsheet from taking the comment for a formula.
    let plain =
        |text: &str| text.strip_prefix('\'').filter(|it| it.starts_with(['=', '+', '-', '@'])).unwrap_or(text).into();
    Ok(entries
        .into_iter()
        .filter_map(|entry| Some(Entry { comment: plain(comments.get(&entry.id())?), ..entry }))
        .collect())
}

/// Packs a map and any old version of it as a saved page holds them. docs/sharing.md has the format.
fn payload(map: &[InputFile], old: Option<(&[InputFile], f64)>) -> Result<String> {
    let whole = |files: &[InputFile]| files.iter().map(|it| it.clone().whole()).collect::<Result<Vec<_>, _>>();
    let (own, compared) = (whole(map)?, whole(old.map_or(&[], |(files, _)| files))?);
    let listed = |files: &[InputFile]| {
        Vec::from_iter(
            files.iter().map(|file| json!({ "name": name_of(file.name.as_ref()), "size": file.bytes.len() })),
        )
    };
    let mut header = json!({ "options": { "view": "top", "car": "none" }, "files": listed(&own) });
    if let Some((_, tolerance)) = old {
        (header["compared"], header["options"]["compare"]) =
            (json!(listed(&compared)), json!(format!("#tolerance={tolerance}")));
    }
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    writeln!(packed, "{header}")?;
    own.iter().chain(&compared).try_for_each(|file| packed.write_all(&file.bytes))?;
    let body = BASE64_URL_SAFE_NO_PAD.encode(packed.finish()?);
    ensure!(body.len() <= MAX_CHARACTERS, "the map is too large for one HTML file; write the report as .csv");
    Ok(format!("{}.{}.{body}", if old.is_some() { 2 } else { 1 }, body.len()))
}

impl Options {
    /// Refuses what cannot be written, before any long work is done.
    pub fn ensure_usable(&self, maps: &[&Path]) -> Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        if !is_csv(output)? {
            site::require("saved-page")?;
        }
        maps.iter().try_for_each(|map| files::ensure_apart(map, output))
    }

    /// Copies the files of a map if the report needs them, since a pipe cannot be read again.
    pub fn keep(&self, files: &[InputFile]) -> Vec<InputFile> {
        if self.output.is_some() { files.to_vec() } else { Vec::new() }
    }

    /// `old` has the files of the version that the map is compared with, and the tolerance.
    pub fn save(
        &self,
        title: String,
        mut entries: Vec<Entry>,
        ReportedMap { files: own, map }: &ReportedMap,
        old: Option<(&[InputFile], f64)>,
    ) -> Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        Entry::number_repeats(&mut entries);
        let entries = match &self.comments {
            Some(comments) => with_comments(entries, comments).with_context(|| comments.display().to_string())?,
            None => entries,
        };
        let report = Report { title, entries, network: map.network(), georeference: map.georeference() };
        files::save(output, |out| {
            if is_csv(output)? {
                return Ok(report.write_csv(out)?);
            }
            out.write_all(&site::require("saved-page")?)?;
            Ok(writeln!(
                out,
                "{}<script type=\"text/plain\" id=\"parcel\">{}</script>",
                report.html(),
                payload(own, old)?
            )?)
        })
    }
}
