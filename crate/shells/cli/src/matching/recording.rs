//! Opens a recording, and matches it a batch at a time.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Result, anyhow, ensure};
use roadlens_engine::Map;
use roadlens_matching::{MatchWindow, Matched, Matcher};
use roadlens_tracks::{LEVELX_META_SUFFIXES, Track, TrackError, TrackOptions, TrackReader};

use super::options::{answering, misfit_warning};
use crate::{Syntax, progress};

pub fn open(map: &Map, input: impl Read + 'static, options: &TrackOptions, syntax: Syntax) -> Result<TrackReader> {
    TrackReader::open(input, options, map.snapshot().frames()).map_err(|error| match &error {
        TrackError::Ambiguous { question, .. } => anyhow!("{error}; give {}", answering(question, syntax)),
        _ => error.into(),
    })
}

/// Reads those meta files of a levelX recording that lie beside it.
fn meta_files(path: &Path) -> Vec<Vec<u8>> {
    let Some((start, _)) = path.to_str().and_then(|path| path.rsplit_once("tracks.csv")) else { return Vec::new() };
    LEVELX_META_SUFFIXES.iter().filter_map(|suffix| std::fs::read(format!("{start}{suffix}")).ok()).collect()
}

pub fn open_file(map: &Map, path: &Path, options: TrackOptions, syntax: Syntax) -> Result<TrackReader> {
    ensure!(!path.is_dir(), "it is a folder; name the recording in it");
    let file = File::open(path)?;
    let bar = progress::start("Matching", Some(file.metadata()?.len()).filter(|bytes| *bytes > 0));
    open(map, bar.wrap_read(file), &TrackOptions { meta_files: meta_files(path), ..options }, syntax)
}

pub struct Batches<'a> {
    map: &'a Map,
    matcher: &'a Matcher,
    window: MatchWindow,
    syntax: Syntax,
    is_first: bool,
}

impl<'a> Batches<'a> {
    pub fn new(map: &'a Map, matcher: &'a Matcher, reader: TrackReader, syntax: Syntax) -> Self {
        Self { map, matcher, window: MatchWindow::new(reader), syntax, is_first: true }
    }

    /// Gives the next poses in the file's order, with all tracks so far.
    pub fn advance(&mut self, warn: &dyn Fn(&str)) -> Result<Option<(&[Matched], &[Track])>> {
        self.window.advance(self.matcher)?;
        self.window.reader.take_warnings().iter().for_each(|warning| warn(warning));
        let (matched, reader) = (self.window.batch(), &self.window.reader);
        if std::mem::take(&mut self.is_first) {
            let misfit = self.matcher.misfit(matched, reader.alignment(), self.map.georeference());
            misfit.iter().for_each(|misfit| warn(&misfit_warning(misfit, self.syntax)));
        }
        Ok((!matched.is_empty()).then(|| (matched, reader.tracks())))
    }
}
