//! The record of the ego's drive since it set out.

use std::rc::Rc;

use glam::DVec3;
use roadlens_network::DirectedLane;

use crate::{car::Car, lane_cache::Context, limits::STEP};

/// The oldest lanes are dropped from a longer list.
const MAX_DIRECTED_LANES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct Trip {
    /// The lanes are in order. Copies of a trip share them, so that one can be kept for every step.
    pub directed_lanes: Rc<Vec<DirectedLane>>,
    /// The duration is in seconds, until the car stands at the end of its way.
    pub duration: f64,
    /// This distance is measured between the car's own positions.
    pub driven: f64,
    /// This distance is measured along the centres of its lanes, without jumps.
    pub on_map: f64,
    /// This and the next are paired with their position.
    pub largest_jump: Option<(f64, DVec3)>,
    pub sharpest_curve: Option<(f64, DVec3)>,
}

fn keep_larger(record: &mut Option<(f64, DVec3)>, value: f64, position: DVec3) {
    if value > record.map_or(1e-4, |(known, _)| known) {
        *record = Some((value, position));
    }
}

impl Trip {
    pub(crate) fn enter(&mut self, directed_lane: DirectedLane) {
        if self.directed_lanes.last() != Some(&directed_lane) {
            let directed_lanes = Rc::make_mut(&mut self.directed_lanes);
            directed_lanes.drain(..usize::from(directed_lanes.len() == MAX_DIRECTED_LANES));
            directed_lanes.push(directed_lane);
        }
    }

    /// Records one step, whether the car drives by itself or by hand.
    pub(crate) fn add_move(&mut self, [from, to]: [DVec3; 2], curvature: f64) {
        self.duration += STEP;
        self.driven += from.distance(to);
        keep_larger(&mut self.sharpest_curve, curvature.abs(), to);
    }

    /// Records one step along a path, from a distance to where the car is.
    pub(crate) fn add_stretch(&mut self, context: Context, car: &Car, from: f64) {
        let shared = |start: f64, end: f64| (end.min(car.distance) - start.max(from)).max(0.0);
        let mut end_before = None;
        for leg in car.path.legs_over([from, car.distance]) {
            let centreline = context.centreline(leg.directed_lane);
            self.enter(leg.directed_lane);
            self.on_map += shared(leg.start, leg.end);
            if let Some(end) = end_before.replace(leg.end) {
                keep_larger(&mut self.largest_jump, leg.start - end, centreline.at(leg.start - leg.origin).position);
            }
            for jump in &centreline.jumps {
                let crossed = shared(leg.origin + jump.distance, leg.origin + jump.distance + jump.size);
                if crossed > 0.0 {
                    self.on_map -= crossed;
                    keep_larger(&mut self.largest_jump, jump.size, centreline.at(jump.distance).position);
                }
            }
        }
    }
}
