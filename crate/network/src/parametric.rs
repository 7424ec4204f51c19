mod folds;
mod measure;
mod records;
mod sampling;

use std::sync::Arc;

use glam::{DVec2, DVec3};
use roadlens_geometry::{Cubic, Piecewise, Station};
use serde::{Deserialize, Serialize};

use crate::{ReferenceLine, Side, reference_line::CrossPlane};

/// What places a lane's outer edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Extent {
    Width(Piecewise<Cubic>),
    /// The cubics give the edge's t.
    Border(Piecewise<Cubic>),
}

impl Extent {
    pub fn profile(&self) -> &Piecewise<Cubic> {
        let (Self::Width(profile) | Self::Border(profile)) = self;
        profile
    }
}

/// The shape of one lane of a parametric section.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub extent: Extent,
    /// These are the heights of the inner and the outer edge above the ground.
    pub heights: Piecewise<[f64; 2]>,
    /// A level lane is horizontal, whatever the ground does.
    pub is_level: bool,
}

/// Lanes stacked outward from a reference line and swept along it. Slots count them from right to left.
#[derive(Debug, Serialize, Deserialize)]
pub struct ParametricLanes {
    #[serde(with = "crate::snapshot::shared")]
    pub(crate) reference_line: Arc<ReferenceLine>,
    /// Each [`Side`] has its bands, innermost first.
    pub(crate) bands: [Vec<Arc<Band>>; 2],
    /// These are the ends of the range, and between them the start of every record.
    breaks: Vec<f64>,
}

/// A band in a frame: t and ground point of its inner and outer edge.
#[derive(Clone, Copy)]
struct Placed<'a> {
    band: &'a Band,
    side: Side,
    t: [f64; 2],
    ground: [DVec2; 2],
}

impl Placed<'_> {
    fn outward(&self, across: f64) -> f64 {
        if self.side == Side::Left { across } else { 1.0 - across }
    }

    fn t(&self, across: f64) -> f64 {
        self.t[0] + (self.t[1] - self.t[0]) * self.outward(across)
    }

    fn point(&self, frame: &CrossPlane, across: f64) -> DVec2 {
        let outward = self.outward(across);
        let ground = if self.band.is_level || outward == 0.0 || outward == 1.0 {
            self.ground[0].lerp(self.ground[1], outward)
        } else {
            self.ground[0] + frame.ground(self.t(across)) - frame.ground(self.t[0])
        };
        let height = self.band.heights.blend(frame.station, |[inner, outer]| inner + (outer - inner) * outward);
        ground + height.unwrap_or(0.0) * if self.band.is_level { DVec2::Y } else { frame.tilt.perp() }
    }
}

impl ParametricLanes {
    pub fn new(reference_line: Arc<ReferenceLine>, range: [f64; 2], bands: [Vec<Arc<Band>>; 2]) -> Self {
        let mut breaks: Vec<f64> = reference_line.record_starts(range).collect();
        for band in bands.iter().flatten() {
            breaks.extend(band.extent.profile().starts_within(range).chain(band.heights.starts_within(range)));
        }
        roadlens_geometry::sort_numbers(&mut breaks);
        breaks.dedup();
        breaks.insert(0, range[0]);
        breaks.push(range[1]);
        Self { reference_line, bands, breaks }
    }

    pub(crate) fn range(&self) -> [f64; 2] {
        [self.breaks[0], self.breaks[self.breaks.len() - 1]]
    }

    fn stack<'a>(&'a self, frame: &CrossPlane, side: Side) -> impl Iterator<Item = Placed<'a>> {
        let start = frame.lane_offset();
        self.bands[side as usize].iter().scan((start, frame.ground(start)), move |(t, ground), band| {
            let width = match &band.extent {
                Extent::Width(width) => width.held_value(frame.station),
                Extent::Border(border) => (border.held_value(frame.station) - *t) * side.sign(),
            };
            let step = width.max(0.0) * side.sign();
            let shift = if band.is_level { DVec2::X * step } else { frame.ground(*t + step) - frame.ground(*t) };
            let placed = Placed { band, side, t: [*t, *t + step], ground: [*ground, *ground + shift] };
            (*t, *ground) = (placed.t[1], placed.ground[1]);
            Some(placed)
        })
    }

    fn place(&self, frame: &CrossPlane, slot: usize) -> Placed<'_> {
        let right = self.bands[Side::Right as usize].len();
        let (side, depth) = if slot < right { (Side::Right, right - 1 - slot) } else { (Side::Left, slot - right) };
        self.stack(frame, side).nth(depth).expect("a lane's slot is one of its section's")
    }

    pub(crate) fn points<const N: usize>(&self, slot: usize, station: Station, across: [f64; N]) -> [DVec3; N] {
        let frame = self.reference_line.frame(station);
        let placed = self.place(&frame, slot);
        across.map(|across| frame.world(placed.point(&frame, across)))
    }

    pub(crate) fn t(&self, slot: usize, station: Station, across: f64) -> f64 {
        self.place(&self.reference_line.frame(station), slot).t(across)
    }
}
