use std::sync::Arc;

use glam::DVec2;
use roadlens_network::{Abreast, DirectedLane, IndexedNetwork, Participant};
use roadlens_source::parallel;
use roadlens_tracks::{Pose, Track};

use crate::{
    emission::{Observation, across},
    lanes::Lanes,
    motion::motions,
    neighbourhood::{Foot, Neighbourhood},
    viterbi::likeliest,
};

/// Below this many m/s, the motion does not tell which way a road user faces.
const MIN_TELLING_SPEED: f64 = 0.5;
/// A pose that is this many metres inside its lane needs no search for the nearest one.
const WELL_INSIDE: f64 = 0.3;
/// A lane that is this many metres further than the nearest is as near.
const AS_NEAR: f64 = 0.005;

#[derive(Clone, Copy, Debug)]
pub struct LaneMatch {
    pub lane: DirectedLane,
    pub abreast: Abreast,
    /// This is 0 on any lane, and otherwise the distance to this one, which is then the nearest.
    pub distance: f64,
}

impl LaneMatch {
    /// Gives the offset from the lane's centre, positive to the left of travel.
    pub fn offset(&self) -> f64 {
        self.abreast.offset * self.lane.sign()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Matched {
    pub pose: Pose,
    /// This is estimated from the positions, where they have times.
    pub velocity: Option<DVec2>,
    /// There is none only on a map without lanes.
    pub on: Option<LaneMatch>,
}

pub struct Matcher {
    pub(crate) lanes: Lanes,
}

impl Matcher {
    pub fn new(network: Arc<IndexedNetwork>) -> Self {
        Self { lanes: Lanes::new(network) }
    }

    pub fn network(&self) -> &IndexedNetwork {
        &self.lanes.network
    }

    /// The lane was chosen for a smoothed point, and this measures the pose itself.
    fn place<'a>(&'a self, chosen: Foot<'a>, point: DVec2, around: &mut Neighbourhood<'a>) -> (Foot<'a>, Abreast, f64) {
        let abreast = |foot: Foot| self.network().abreast(foot.lane, foot.quad.s_beside(point), point);
        let (at, (fraction, width)) = (abreast(chosen), across(chosen.quad, point));
        if chosen.quad.distance(point) == 0.0
            || (chosen.distance == 0.0 && at.beyond == 0.0 && fraction.min(1.0 - fraction) * width > WELL_INSIDE)
        {
            return (chosen, at, 0.0);
        }
        let mut feet = Vec::new();
        around.feet(point, &mut feet);
        let Some(nearest) = feet.first().filter(|nearest| nearest.distance > 0.0) else { return (chosen, at, 0.0) };
        let own = feet.iter().find(|foot| foot.lane == chosen.lane && foot.distance <= nearest.distance + AS_NEAR);
        let foot = *own.unwrap_or(nearest);
        (foot, abreast(foot), foot.distance)
    }

    /// The poses are in order of time.
    fn match_track(&self, poses: &[Pose], track: &Track) -> Vec<Matched> {
        let (motions, is_on_foot) = (motions(poses), track.kind == Some(Participant::Pedestrian));
        let observations = poses.iter().zip(&motions).map(|(pose, motion)| {
            let moving =
                motion.velocity.filter(|velocity| velocity.length() >= MIN_TELLING_SPEED).map(DVec2::normalize);
            Observation {
                point: motion.point,
                z: pose.z,
                facing: pose.heading.map(DVec2::from_angle).or(moving),
                is_on_foot,
            }
        });
        let observations: Vec<_> = observations.collect();
        let chosen = likeliest(&self.lanes, &observations, poses[0].time.is_some());
        let (mut around, mut facing) = (Neighbourhood::new(&self.lanes), None);
        let matched = poses.iter().enumerate().map(|(index, pose)| {
            facing = observations[index].facing.or(facing.filter(|_| pose.time.is_some()));
            let on = chosen.as_ref().map(|chosen| {
                let (Foot { lane, .. }, abreast, distance) = self.place(chosen[index], pose.point, &mut around);
                let own = self.network().directed_lane(lane);
                let is_against = facing.is_some_and(|it| it.dot(DVec2::from_angle(abreast.heading)) * own.sign() < 0.0);
                let lane = if is_against && self.network()[lane].is_two_way() { own.reversed() } else { own };
                LaneMatch { lane, abreast, distance }
            });
            Matched { pose: *pose, velocity: motions[index].velocity, on }
        });
        matched.collect()
    }

    /// Takes poses of any tracks in any order, and fills `all` with their matches in that order.
    pub fn match_all(&self, poses: &[Pose], tracks: &[Track], all: &mut Vec<Matched>) {
        let mut order: Vec<_> = poses.iter().map(|pose| pose.track).zip(0_u32..).collect();
        order.sort_by_key(|(track, _)| *track);
        let groups: Vec<_> = order.chunk_by(|a, b| a.0 == b.0).collect();
        let matched = parallel::in_batches(&groups, |group| {
            let mut own: Vec<_> = group.iter().map(|(_, index)| (*index as usize, poses[*index as usize])).collect();
            own.sort_by(|(_, a), (_, b)| a.time.unwrap_or(0.0).total_cmp(&b.time.unwrap_or(0.0)));
            let (indexes, own): (Vec<_>, Vec<_>) = own.into_iter().unzip();
            indexes.into_iter().zip(self.match_track(&own, &tracks[group[0].0 as usize]))
        });
        all.resize(poses.len(), Matched { pose: Pose::default(), velocity: None, on: None });
        matched.flatten().for_each(|(index, matched)| all[index] = matched);
    }
}
