//! The straight lines across which roads end.
//!
//! A road ends square to its reference line, and a lane of another format need not. Roads that meet get the same line
//! and the same corners, and a road takes over the wedge of its neighbour's lanes that lies on its side.

use glam::{DVec2, DVec3};
use roadlens_geometry::polyline;
use roadlens_network::End;

use super::{MIN_WIDTH, borders::Border};
use crate::{
    layout::{Layout, Road},
    lines::{TURNING_ROOM, end_point, mean},
};

/// The reference line turns by up to these angles to be square to a slanted end: where every lane goes on, and where
/// one does not.
const MAX_LINKED_SLANT: f64 = 0.1;
const MAX_OPEN_SLANT: f64 = 0.7;
/// A cut moves back by at most this share of the road.
const MAX_RETREAT: f64 = 0.4;

#[derive(Clone, Debug)]
pub struct Cut {
    /// This is the road's direction.
    pub forward: DVec2,
    /// Each border has a corner, from right to left.
    pub corners: Vec<DVec3>,
    /// Where two ordinary roads meet, both their reference lines end here.
    pub reference: Option<DVec3>,
}

impl Cut {
    fn across(borders: &[Border], end: End, origin: DVec2, forward: DVec2) -> Self {
        Self {
            forward,
            reference: None,
            corners: borders.iter().map(|border| border.crossing(end, origin, forward).0).collect(),
        }
    }

    fn reversed(&self) -> Self {
        Self { forward: -self.forward, corners: self.corners.iter().rev().copied().collect(), ..*self }
    }

    /// Moves corners outward from one that stays, so that every lane has a width.
    fn spread(&mut self, fixed: usize) {
        let left = self.forward.perp().extend(0.0);
        let outward = (fixed + 1..self.corners.len()).map(|at| (at - 1, at, 1.0));
        for (inner, outer, sign) in outward.chain((0..fixed).rev().map(|at| (at + 1, at, -1.0))) {
            let lack = MIN_WIDTH - (self.corners[outer] - self.corners[inner]).dot(left) * sign;
            self.corners[outer] += left * sign * lack.max(0.0);
        }
    }
}

fn direction(borders: &[Border], end: End) -> DVec2 {
    let sum: DVec2 = borders.iter().map(|border| border.direction(end)).sum();
    sum.try_normalize().unwrap_or(DVec2::X)
}

fn shortest(borders: &[Border]) -> f64 {
    borders.iter().map(|border| polyline::length(border.own())).fold(f64::MAX, f64::min)
}

/// Chooses the cut at an end whose place is not given by another road.
fn own_cut(layout: &Layout, all: &[Vec<Border>], index: usize, end: End) -> Cut {
    let (road, borders) = (&layout.roads[index], &all[index]);
    let corners: Vec<_> = borders.iter().map(|border| end_point(border.own(), end)).collect();
    let is_linked = |lane: usize| road.tracks[lane].beyond[end as usize].is_some();
    let corners_of = |wants_linked: bool| {
        let lanes = (0..road.tracks.len()).filter(move |lane| is_linked(*lane) == wants_linked);
        lanes.flat_map(|lane| [corners[lane], corners[lane + 1]])
    };
    let (mut along, mut room) = (direction(borders, end), shortest(borders));
    let is_at_junction = layout.junction_beyond(road, end).is_some();
    let width = corners[0].distance(corners[corners.len() - 1]);
    // The cuts of a short, wide road must not cross.
    let opposite = direction(borders, end.opposite());
    if room < width * along.distance(opposite) && along.dot(opposite) > 0.0 {
        along = (along + opposite).normalize();
    }
    let neighbour = layout.first_contact(road, end);
    room = neighbour.map_or(room, |(_, other)| room.min(shortest(&all[other.road])));
    let (span, is_open) = ((corners[corners.len() - 1] - corners[0]).truncate(), corners_of(false).next().is_some());
    let slant = if span.length() > 0.1 { along.perp_dot(-span.perp()).atan2(along.perp_dot(span)) } else { 0.0 };
    let limit = (room / (TURNING_ROOM * span.length())).min(MAX_OPEN_SLANT);
    let turn = match is_open && !is_at_junction {
        true => slant.clamp(-limit, limit),
        false if slant.abs() <= MAX_LINKED_SLANT.min(limit) => slant,
        false => 0.0,
    };
    let forward = DVec2::from_angle(turn).rotate(along);
    let mut origin = mean(corners_of(!is_open || is_at_junction)).truncate();
    // Branches part beyond the lanes' ends, so the cut lies before all corners. It also leaves room to a short neighbour.
    let inward = if end == End::Start { forward } else { -forward };
    let overlap = corners_of(true).map(|corner| (corner.truncate() - origin).dot(inward)).fold(0.0, f64::max);
    let allowed = neighbour.map_or(0.0, |(_, other)| MAX_RETREAT * shortest(&all[other.road]));
    origin += inward * (overlap - allowed).clamp(0.0, MAX_RETREAT * shortest(borders));
    let mut cut = Cut::across(borders, end, origin, forward);
    cut.spread(road.right_count);
    let shared = (0..road.tracks.len()).filter(|lane| neighbour.is_some() && is_linked(*lane));
    let nearest = shared.flat_map(|lane| [lane, lane + 1]).min_by_key(|border| border.abs_diff(road.right_count));
    Cut { reference: nearest.map(|border| cut.corners[border]), ..cut }
}

/// Takes the line and the shared corners from the cut of another road, which is turned the same way.
fn shared_cut(road: &Road, borders: &[Border], end: End, other: &Cut, shift: isize) -> Cut {
    let (mut cut, mut fixed) = (Cut::across(borders, end, other.corners[0].truncate(), other.forward), 0);
    for lane in (0..road.tracks.len()).filter(|lane| road.tracks[*lane].beyond[end as usize].is_some()) {
        let theirs = lane.saturating_add_signed(shift);
        cut.corners[lane..lane + 2].copy_from_slice(&other.corners[theirs..theirs + 2]);
        fixed = lane;
    }
    cut.spread(fixed);
    Cut { reference: other.reference, ..cut }
}

/// Gives the cuts at both ends of every road.
pub fn cuts(layout: &Layout, borders: &[Vec<Border>]) -> Vec<[Cut; 2]> {
    // Of two ends that meet, the one that ranks higher chooses. A lane that ends there should end where it did.
    let rank = |index: usize, end: End| {
        let road = &layout.roads[index];
        (road.junction.is_none(), road.tracks.len(), index, end)
    };
    let leader = |index: usize, end: End| {
        let contact = layout.first_contact(&layout.roads[index], end);
        contact.filter(|(_, other)| rank(other.road, other.end) > rank(index, end))
    };
    let chosen =
        |index| End::BOTH.map(|end| leader(index, end).is_none().then(|| own_cut(layout, borders, index, end)));
    let chosen: Vec<_> = (0..layout.roads.len()).map(chosen).collect();
    let cut = |index: usize, end: End| {
        let shared = leader(index, end).and_then(|(lane, other)| {
            let theirs = chosen[other.road][other.end as usize].as_ref()?;
            let (theirs, their_lane) = match other.end == end {
                true => (theirs.reversed(), theirs.corners.len() - 2 - other.index),
                false => (theirs.clone(), other.index),
            };
            Some(shared_cut(&layout.roads[index], &borders[index], end, &theirs, their_lane as isize - lane as isize))
        });
        shared.unwrap_or_else(|| own_cut(layout, borders, index, end))
    };
    (0..layout.roads.len()).map(|index| End::BOTH.map(|end| cut(index, end))).collect()
}
