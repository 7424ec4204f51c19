//! The meta files of a levelX recording, which have its frame rate, its place on Earth and the class of each track.

use glam::{DQuat, DVec2};
use roadlens_geo::{Georeference, Projection};
use roadlens_network::Participant;
use roadlens_ros::FrameChange;
use roadlens_scene::Placement;
use roadlens_source::{Findings, Source, Table};
use rustc_hash::FxHashMap;

use crate::{Pose, kinds::participant};

/// The name of each takes the place of `tracks.csv` in the recording's.
pub const LEVELX_META_SUFFIXES: [&str; 2] = ["tracksMeta.csv", "recordingMeta.csv"];

#[derive(Default)]
pub struct Meta {
    pub frame_rate: Option<f64>,
    pub kinds: FxHashMap<String, Participant>,
    to_map: Option<FrameChange>,
}

impl Meta {
    /// A map without a georeference is taken to have the recording's origin.
    pub fn read(files: &[Vec<u8>], map: Option<&Georeference>) -> Self {
        let mut meta = Self::default();
        for bytes in files {
            let mut source = Source::default();
            let file = source.add("", &bytes[..], &Findings::default());
            for row in Table::parse(&source, file, &["class"]).iter().flat_map(Table::rows) {
                let id = [row.text("trackid"), row.text("id")].concat();
                meta.kinds.extend(participant(row.text("class")).map(|kind| (id, kind)));
            }
            for row in Table::parse(&source, file, &["framerate"]).iter().flat_map(Table::rows).take(1) {
                let pair = |[x, y]: [&str; 2]| Some(DVec2::new(row.number(x)?, row.number(y)?));
                let zone = pair(["lonlocation", "latlocation"]).and_then(|place| Projection::utm_at(place).ok());
                let own = zone
                    .zip(pair(["xutmorigin", "yutmorigin"]))
                    .map(|(zone, origin)| Georeference::shifted(zone, origin));
                meta.frame_rate = row.number("framerate").filter(|rate| *rate > 0.0);
                meta.to_map = Some(FrameChange::new(own.as_ref(), map));
            }
        }
        meta
    }

    pub fn placed(&self, pose: Pose) -> Option<Pose> {
        let Some(change) = &self.to_map else { return Some(pose) };
        let placed = change.placement(Placement { position: pose.point.extend(0.0), rotation: DQuat::IDENTITY })?;
        Some(Pose {
            point: placed.position.truncate(),
            heading: pose.heading.map(|own| own + placed.heading()),
            ..pose
        })
    }
}
