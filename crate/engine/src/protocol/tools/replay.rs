//! The requests about a recording that is shown on a map.

use roadlens_overlay::{PathColouring, Paths, Replay, ReplayFrame, ReplayLoader, ReplaySummary, TrackStatus};
use roadlens_scene::ActorInstance;
use roadlens_source::StoredReader;
use roadlens_tracks::{Question, TrackError, TrackOptions, TrackReader};
use serde::Serialize;

use crate::{
    MapSnapshot,
    protocol::{Answer, Host, RequestError, files::read_start, values::Bytes},
};

const MAX_META_BYTES: usize = 64 << 20;

pub fn map_in_recording(host: &dyn Host) -> Answer<Option<Bytes>> {
    Ok(roadlens_tracks::embedded_map(StoredReader::new(host.file(0)?).buffered()).map(Bytes))
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OpenQuestion {
    pub message: String,
    pub question: Question,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReplayProgress {
    pub fraction: f64,
    /// This comes with the last step.
    pub summary: Option<ReplaySummary>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReplayPicture {
    pub actors: Bytes,
    pub trails: Option<Bytes>,
    /// Each road user that is there has its track and its middle.
    pub present: Vec<(usize, [f64; 3])>,
    pub selected: Option<TrackStatus>,
}

#[derive(Default)]
pub struct ReplaySession {
    loading: Option<(ReplayLoader, StoredReader)>,
    replay: Option<Replay>,
}

impl ReplaySession {
    pub fn open(
        &mut self,
        map: &MapSnapshot,
        mut options: TrackOptions,
        host: &dyn Host,
    ) -> Answer<Option<OpenQuestion>> {
        let stream = StoredReader::new(host.file(0)?);
        options.meta_files =
            (1..host.files().len()).map(|index| read_start(host, index, MAX_META_BYTES)).collect::<Result<_, _>>()?;
        let reader = match TrackReader::open(stream.buffered(), &options, map.frames()) {
            Err(TrackError::Ambiguous { message, question }) => return Ok(Some(OpenQuestion { message, question })),
            reader => reader.map_err(roadlens_overlay::OverlayError::from)?,
        };
        *self = Self {
            loading: Some((ReplayLoader::new(reader, map.network.clone(), map.georeference.clone()), stream)),
            replay: None,
        };
        Ok(None)
    }

    pub fn read_on(&mut self) -> Answer<ReplayProgress> {
        let (mut loader, stream) = self.loading.take().ok_or(RequestError::NoOverlay)?;
        if !loader.read_on()? {
            return Ok(ReplayProgress { fraction: 1.0, summary: Some(self.replay.insert(loader.finish()).summary()) });
        }
        let fraction = stream.fraction();
        self.loading = Some((loader, stream));
        Ok(ReplayProgress { fraction, summary: None })
    }

    pub fn replay(&self) -> Answer<&Replay> {
        self.replay.as_ref().ok_or(RequestError::NoOverlay)
    }

    pub fn picture(&self, time: f64, selected: Option<usize>) -> Answer<ReplayPicture> {
        let ReplayFrame { actors, trails, present, selected } = self.replay()?.frame(time, selected);
        Ok(ReplayPicture {
            actors: Bytes(ActorInstance::to_bytes(&actors).into()),
            trails: trails.map(Into::into),
            present,
            selected,
        })
    }

    pub fn paths(&self, colouring: PathColouring, shows_all: bool, selected: Option<usize>) -> Answer<PathsPicture> {
        let Paths { tile, legend } = self.replay()?.paths(colouring, shows_all, selected);
        Ok(PathsPicture { tile: tile.map(Into::into), legend })
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PathsPicture {
    pub tile: Option<Bytes>,
    /// Each colour stands for the values from its number on, in km/h, seconds from the start, or metres.
    pub legend: Vec<(f64, String)>,
}
