//! A matched recording, which can be shown at any time.

use glam::DVec3;
use roadlens_matching::{Matcher, Misfit};
use roadlens_mesh::lines_tile;
use roadlens_scene::{ActorInstance, Material, Placement, Tile};
use roadlens_tracks::Plan;
use serde::Serialize;

use crate::{
    actors::actors,
    track::{ReplayedTrack, is_joined, thinned},
};

const TRAIL_SECONDS: f64 = 3.0;
const TRAIL_SPACING: f64 = 1.5;
const TRAIL_WIDTH: f64 = 0.3;
/// A planned path is shown for so many seconds, unless another takes its place.
const PLAN_SECONDS: f64 = 10.0;
const PLAN_WIDTH: f64 = 0.5;

pub struct Replay {
    /// There is at least one.
    pub(crate) tracks: Vec<ReplayedTrack>,
    /// These are in order of time.
    pub(crate) plans: Vec<Plan>,
    pub(crate) matcher: Matcher,
    pub has_times: bool,
    pub warnings: Vec<String>,
    pub misfit: Option<Misfit>,
}

/// The facts of a road user's latest pose.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TrackStatus {
    pub placement: [f64; 7],
    pub lane: String,
    pub s: f64,
    pub offset: f64,
    pub distance: f64,
    pub speed: f64,
    pub speed_limit: Option<f64>,
}

pub struct ReplayFrame {
    pub actors: Vec<ActorInstance>,
    pub trails: Option<Tile>,
    /// Each road user that is there has its track and its middle.
    pub present: Vec<(usize, [f64; 3])>,
    pub selected: Option<TrackStatus>,
}

impl Replay {
    pub(crate) fn span(&self) -> [f64; 2] {
        let spans = self.tracks.iter().map(ReplayedTrack::span);
        spans.fold([f64::MAX, f64::MIN], |all, own| [all[0].min(own[0]), all[1].max(own[1])])
    }

    pub(crate) fn pose_count(&self) -> usize {
        self.tracks.iter().map(|track| track.samples.len()).sum()
    }

    pub fn frame(&self, time: f64, selected: Option<usize>) -> ReplayFrame {
        let network = self.matcher.network();
        let (mut frame, mut trails) =
            (ReplayFrame { actors: Vec::new(), trails: None, present: Vec::new(), selected: None }, Vec::new());
        for (index, track) in self.tracks.iter().enumerate().filter(|_| self.has_times) {
            let Some((placement, sample)) = track.at(time) else { continue };
            let (middle, is_selected) =
                (placement.then(Placement::at(DVec3::X * track.track.middle_ahead)), selected == Some(index));
            frame.actors.extend(actors(&track.track, middle, is_selected));
            frame.present.push((index, middle.position.into()));
            let recent = &track.samples[track.reached(time - TRAIL_SECONDS)..track.reached(time)];
            let behind = thinned(recent.chunk_by(is_joined).next_back().unwrap_or_default(), TRAIL_SPACING);
            let points = behind.map(|sample| sample.position).chain([placement.position]).collect();
            trails.push((points, TRAIL_WIDTH, if is_selected { Material::CarPaint } else { Material::Successor }));
            if is_selected {
                let (moment, s) = (sample.moment, sample.moment.s.into());
                frame.selected = Some(TrackStatus {
                    placement: middle.to_array(),
                    lane: network.directed_lane_name(moment.lane),
                    s,
                    offset: sample.offset.into(),
                    distance: moment.distance.into(),
                    speed: moment.speed.into(),
                    speed_limit: network[moment.lane.lane].speed_limit_from(moment.lane.entry, s),
                });
            }
        }
        let plan = self.plans[..self.plans.partition_point(|plan| plan.time <= time)].last();
        trails.extend(
            plan.filter(|plan| time - plan.time <= PLAN_SECONDS)
                .map(|plan| (plan.points.clone(), PLAN_WIDTH, Material::Violet)),
        );
        ReplayFrame { trails: lines_tile(&trails), ..frame }
    }
}
