mod layouts;
mod tables;
mod units;

use std::io::Cursor;

use roadlens_geo::{Georeference, Projection};
use roadlens_ros::FrameChange;
use roadlens_tracks::{MapFrames, Pose, Track, TrackError, TrackOptions, TrackReader};

struct Recording {
    poses: Vec<Pose>,
    tracks: Vec<Track>,
    warnings: Vec<String>,
}

/// The map's origin lies where UTM zone 32's meridian, 9° east, meets the equator.
fn frames() -> MapFrames {
    let projection = Projection::new("+proj=utm +zone=32 +datum=WGS84").unwrap();
    let georeference = Some(Georeference::shifted(projection, [500_000.0, 0.0].into()));
    MapFrames { georeference, from_ros: FrameChange::new(None, None) }
}

fn try_read(file: impl AsRef<[u8]>, options: &TrackOptions) -> Result<Recording, TrackError> {
    let (mut reader, mut poses) =
        (TrackReader::open(Cursor::new(file.as_ref().to_vec()), options, frames())?, Vec::new());
    loop {
        let more = reader.read(2)?;
        if more.is_empty() {
            return Ok(Recording { poses, tracks: reader.tracks().into(), warnings: reader.take_warnings() });
        }
        poses.extend(more);
    }
}

fn read(file: impl AsRef<[u8]>) -> Recording {
    try_read(file, &TrackOptions::default()).unwrap()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    try_read(file, &TrackOptions::default()).err().unwrap().to_string()
}

impl Recording {
    fn points(&self) -> Vec<[f64; 2]> {
        self.poses.iter().map(|pose| pose.point.into()).collect()
    }

    fn times(&self) -> Vec<f64> {
        self.poses.iter().map(|pose| pose.time.unwrap()).collect()
    }

    fn ids(&self) -> Vec<&str> {
        self.poses.iter().map(|pose| &*self.tracks[pose.track as usize].id).collect()
    }
}
