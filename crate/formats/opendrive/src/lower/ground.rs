//! Computes positions on and beside a road.

use glam::{DQuat, DVec2, DVec3};
use roadlens_geometry::{Station, Tolerance, sample};
use roadlens_network::{LaneId, Network, ReferenceLine, Side};

use super::lanes::Layout;

const TOLERANCE: Tolerance = Tolerance { distance: 0.02, heading: 0.1 };

/// A reference line, with the lanes along it if it has any.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub network: &'a Network,
    pub reference_line: &'a ReferenceLine,
    pub length: f64,
    pub layout: Option<&'a Layout<'a>>,
}

impl<'a> Ground<'a> {
    pub fn of(network: &'a Network, layout: &'a Layout<'a>) -> Self {
        Self { network, reference_line: &layout.road.reference_line, length: layout.road.length, layout: Some(layout) }
    }

    fn station(&self, s: f64) -> Station {
        Station::within(s, [0.0, self.length])
    }

    pub fn heading(&self, s: f64) -> f64 {
        self.reference_line.pose(self.station(s)).heading
    }

    pub fn lanes(&self, s: f64) -> Vec<LaneId> {
        self.layout.iter().flat_map(|layout| layout.lanes_across(s)).map(|(id, _)| id).collect()
    }

    /// Returns the t of the right edge of the first of some lanes, and of the left edge of the last.
    pub fn span(&self, s: f64, lanes: &[LaneId]) -> [f64; 2] {
        let edge = |lane: Option<&LaneId>, side: Side| {
            lane.map_or(self.reference_line.lane_offset.value(self.station(s)), |lane| {
                self.network.coordinates(*lane, s, side.across())[1]
            })
        };
        [edge(lanes.first(), Side::Right), edge(lanes.last(), Side::Left)]
    }

    /// Returns the [`Self::span`] of all lanes at an s.
    pub fn full_span(&self, s: f64) -> [f64; 2] {
        self.span(s, &self.lanes(s))
    }

    /// Returns the t of a lane's outer edge. For lane 0, or a lane that is not there, it returns the lane offset.
    pub fn outer_edge(&self, s: f64, id: i32) -> f64 {
        let lanes = self.layout.map(|layout| layout.valid_lanes(s, &[[id; 2]])).unwrap_or_default();
        self.span(s, &lanes)[usize::from(id > 0)]
    }

    /// Returns the lane at a place, and how far across it that is.
    pub fn lane(&self, s: f64, t: f64) -> Option<(LaneId, f64)> {
        let lanes = self.lanes(s);
        let lane = *lanes.get(lanes.partition_point(|lane| self.span(s, &[*lane])[1] < t))?;
        let [right, left] = self.span(s, &[lane]);
        (right <= t && right < left).then(|| (lane, (t - right) / (left - right)))
    }

    /// Returns a point on the bare surface. The surface runs straight on past the road's ends, and has no shape past
    /// its lanes.
    pub fn point(&self, s: f64, t: f64) -> DVec3 {
        let station = self.station(s);
        let mut point = self.reference_line.point(station, t);
        if self.reference_line.has_relief() && self.layout.is_some() {
            let [right, left] = self.full_span(s);
            point.z = self.reference_line.point(station, t.max(right).min(left)).z;
        }
        point + (DVec2::from_angle(self.heading(s)) * (s - station.s())).extend(0.0)
    }

    /// Returns a point on the road surface, on top of any lane that is there.
    pub fn surface(&self, s: f64, t: f64) -> DVec3 {
        let point = self.point(s, t);
        self.lane(s, t).filter(|_| !self.reference_line.has_relief()).map_or(point, |(lane, across)| {
            let [right, left] = self.network.edges(lane, s);
            point.with_z(right.lerp(left, across).z)
        })
    }

    /// Returns the reference line's elevation. A junction's elevation grid replaces that of its roads.
    fn elevation(&self, s: f64) -> f64 {
        let station = self.station(s);
        match self.reference_line.floor.get() {
            Some(_) => self.reference_line.point(station, 0.0).z,
            None => self.reference_line.elevation.held_value(station),
        }
    }

    /// Returns the point at an s, a t and a height above the reference line, whatever the banking (ASAM OpenDRIVE,
    /// 8.3).
    pub fn above(&self, place: DVec3) -> DVec3 {
        self.point(place.x, place.y).with_z(self.elevation(place.x) + place.z)
    }

    /// Returns the height of [`Self::above`] over the bare surface.
    pub fn clearance(&self, place: DVec3) -> f64 {
        place.z + (self.elevation(place.x) - self.point(place.x, place.y).z)
    }

    /// Returns the rotation that turns +x to a heading, and +z square to the road.
    pub fn lying(&self, place: DVec3, heading: f64) -> DQuat {
        let [along, across] = [DVec2::X, DVec2::Y].map(|step| {
            let [from, to] = [-0.2, 0.2].map(|fraction| place.truncate() + step * fraction);
            self.point(to.x, to.y) - self.point(from.x, from.y)
        });
        let normal = along.cross(across).normalize_or(DVec3::Z);
        DQuat::from_rotation_arc(DVec3::Z, normal * normal.z.signum()) * DQuat::from_rotation_z(heading)
    }

    /// Returns values of s over a range, close enough together for chords to follow a line on this road.
    pub fn stations(&self, [from, to]: [f64; 2], point: impl Fn(f64) -> DVec3) -> Vec<f64> {
        let range = [from.min(to), from.max(to)];
        let sections = self.layout.map_or(&[][..], |layout| &layout.road.sections);
        let sections = &sections[sections.partition_point(|section| section.s <= range[0])..];
        let starts = sections.iter().map(|section| section.s).take_while(|s| *s < range[1]);
        let mut breaks: Vec<_> = starts
            .chain(self.reference_line.plan.starts_within(range))
            .chain(self.reference_line.elevation.starts_within(range))
            .chain(range)
            .collect();
        roadlens_geometry::sort_numbers(&mut breaks);
        // The lanes' edges may jump at a break, so each piece stops just short of it.
        let piece = |pair: &[f64]| {
            sample(|station| vec![point(station.s().min(pair[1] - 1e-6))], [pair[0], pair[1]], TOLERANCE)
        };
        let mut stations: Vec<_> = breaks.windows(2).flat_map(piece).map(|row| row.s).collect();
        stations.dedup();
        if from > to {
            stations.reverse();
        }
        stations
    }

    /// Samples the line whose t is a function of s, within the road's length.
    pub fn line(&self, range: [f64; 2], t: impl Fn(f64) -> f64) -> Vec<DVec3> {
        let point = |s: f64| self.point(s, t(s));
        self.stations(range.map(|s| s.clamp(0.0, self.length)), point).into_iter().map(point).collect()
    }
}
