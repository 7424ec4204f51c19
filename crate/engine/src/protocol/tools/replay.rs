//! The requests about a recording that is shown on a map.

use std::{
    io::{self, BufReader, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use roadlens_overlay::{PathColouring, Paths, Replay, ReplayFrame, ReplayLoader, ReplaySummary, TrackStatus};
use roadlens_scene::ActorInstance;
use roadlens_source::StoredFile;
use roadlens_tracks::{Question, TrackError, TrackOptions, TrackReader};
use serde::Serialize;

use crate::{
    MapSnapshot,
    protocol::{Host, RequestError, values::Bytes},
};

/// Each read is a call to the browser.
const BYTES_AT_ONCE: usize = 1 << 20;

type Answer<T> = Result<T, RequestError>;

/// Reads a file from start to end. Its clones share their place.
#[derive(Clone)]
struct FileStream {
    file: Arc<dyn StoredFile>,
    done: Arc<AtomicU64>,
}

impl Read for FileStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.done.load(Relaxed);
        let end = self.file.size().min(start + buffer.len() as u64);
        let place = |offset: u64| {
            usize::try_from(offset)
                .map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "a browser reads only 4 GiB"))
        };
        let bytes = self.file.read(place(start)?..place(end)?)?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        self.done.store(end, Relaxed);
        Ok(bytes.len())
    }
}

impl FileStream {
    fn new(host: &dyn Host) -> io::Result<Self> {
        Ok(Self { file: host.file(0)?, done: Arc::default() })
    }

    fn buffered(&self) -> BufReader<Self> {
        BufReader::with_capacity(BYTES_AT_ONCE, self.clone())
    }
}

pub fn is_recording(host: &dyn Host) -> Answer<bool> {
    Ok(roadlens_tracks::is_recording(FileStream::new(host)?.buffered()))
}

pub fn map_in_recording(host: &dyn Host) -> Answer<Option<Bytes>> {
    Ok(roadlens_tracks::embedded_map(FileStream::new(host)?.buffered()).map(Bytes))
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
    loading: Option<(ReplayLoader, FileStream)>,
    replay: Option<Replay>,
}

impl ReplaySession {
    pub fn open(&mut self, map: &MapSnapshot, options: &TrackOptions, host: &dyn Host) -> Answer<Option<OpenQuestion>> {
        let stream = FileStream::new(host)?;
        let reader = match TrackReader::open(stream.buffered(), options, map.frames()) {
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
        let (mut loader, stream) = self.loading.take().ok_or(RequestError::NoReplay)?;
        if !loader.read_on()? {
            return Ok(ReplayProgress { fraction: 1.0, summary: Some(self.replay.insert(loader.finish()).summary()) });
        }
        let fraction = stream.done.load(Relaxed) as f64 / stream.file.size() as f64;
        self.loading = Some((loader, stream));
        Ok(ReplayProgress { fraction, summary: None })
    }

    pub fn replay(&self) -> Answer<&Replay> {
        self.replay.as_ref().ok_or(RequestError::NoReplay)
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
