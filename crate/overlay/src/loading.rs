//! Reads and matches a recording step by step.

use std::sync::Arc;

use roadlens_geo::Georeference;
use roadlens_matching::{MatchWindow, Matcher, Misfit};
use roadlens_network::IndexedNetwork;
use roadlens_tracks::TrackReader;

use crate::{
    OverlayError, Replay,
    track::{ReplayedTrack, Sample},
};

/// An hour of 100 vehicles at 25 Hz has 9 million.
const MAX_POSES: usize = 12_000_000;

pub struct ReplayLoader {
    window: MatchWindow,
    matcher: Matcher,
    georeference: Option<Georeference>,
    samples: Vec<Vec<Sample>>,
    count: usize,
    has_times: bool,
    misfit: Option<Misfit>,
}

impl ReplayLoader {
    pub fn new(reader: TrackReader, network: Arc<IndexedNetwork>, georeference: Option<Georeference>) -> Self {
        let (window, matcher) = (MatchWindow::new(reader), Matcher::new(network));
        Self { window, matcher, georeference, samples: Vec::new(), count: 0, has_times: false, misfit: None }
    }

    /// Returns false once there is nothing more to read.
    pub fn read_on(&mut self) -> Result<bool, OverlayError> {
        self.window.advance(&self.matcher)?;
        let (batch, reader) = (self.window.batch(), &self.window.reader);
        if self.count == 0 {
            self.misfit = self.matcher.misfit(batch, reader.alignment(), self.georeference.as_ref());
        }
        self.samples.resize_with(reader.tracks().len(), Vec::new);
        for matched in batch {
            let own = &mut self.samples[matched.pose.track as usize];
            own.push(Sample::new(matched, matched.on.ok_or(OverlayError::NoLanes)?, own.len(), own.last()));
            self.has_times |= matched.pose.time.is_some();
        }
        self.count += batch.len();
        Ok(!batch.is_empty() && self.count <= MAX_POSES)
    }

    pub fn finish(mut self) -> Replay {
        let mut warnings = self.window.reader.take_warnings();
        if self.count > MAX_POSES {
            warnings.push(format!("only its first {} poses are read, which is the limit", self.count));
        }
        let tracks = self.window.reader.tracks().iter().zip(self.samples).filter(|(_, samples)| !samples.is_empty());
        let tracks = tracks.map(|(track, mut samples)| {
            samples.sort_by(|a, b| a.moment.time.total_cmp(&b.moment.time));
            samples.shrink_to_fit();
            ReplayedTrack { track: track.clone(), samples }
        });
        Replay {
            tracks: tracks.collect(),
            plans: self.window.reader.take_plans(),
            matcher: self.matcher,
            has_times: self.has_times,
            warnings,
            misfit: self.misfit,
        }
    }
}
