//! Where on a course a light or a sign stops cars.

use std::{cell::LazyCell, collections::HashMap};

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{
    Control, ControlledLane, Controls, Course, Duty, End, HaltingPlace, LaneId, Network, Participants, Priority,
    StopPosition,
};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{
    streets::Streets,
    track::{Mark, Track},
};

/// How far before and after its signal a stop line may lie.
const LINE_REACH: [f64; 2] = [25.0, 5.0];
/// A line that ends so near a lane's centre still bars it.
const LINE_MARGIN: f64 = 0.5;
const MOST_LINES: usize = 200;
const MOST_LANES_WALKED: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Halt {
    /// An index into the controls.
    pub control: usize,
    pub duty: Duty,
    /// Of the line, along the course. It may lie on a lane before or after.
    pub distance: f64,
    /// Where that is, and a point a metre further on.
    pub line: [DVec3; 2],
}

pub struct Signage {
    pub controls: Vec<Control>,
    by_lane: HashMap<LaneId, Vec<(usize, ControlledLane)>>,
    stop_lines: RTree<GeomWithData<Rectangle<[f64; 2]>, Vec<DVec3>>>,
    /// For a lane that gives way, its entries in `priorities`.
    minor: HashMap<LaneId, Vec<usize>>,
    priorities: Vec<Priority>,
}

pub fn envelope(points: impl IntoIterator<Item = DVec3>, margin: f64) -> AABB<[f64; 2]> {
    let widen = |[min, max]: [DVec3; 2], point: DVec3| [min.min(point), max.max(point)];
    let [min, max] = points.into_iter().fold([DVec3::MAX, DVec3::MIN], widen);
    AABB::from_corners((min - margin).truncate().into(), (max + margin).truncate().into())
}

/// Those of a track that span a range of distances.
fn marks_within(track: &Track, [from, to]: [f64; 2]) -> &[Mark] {
    let first = track.marks.partition_point(|mark| mark.distance < from - LINE_MARGIN).saturating_sub(1);
    let last = track.marks.partition_point(|mark| mark.distance <= to + LINE_MARGIN).min(track.marks.len() - 1);
    &track.marks[first..=last]
}

/// The distances at which a line crosses a track's marks, which are taken to run on a little at their ends.
fn crossings<'a>(marks: &'a [Mark], line: &'a [DVec3]) -> impl Iterator<Item = f64> + 'a {
    let pairs = marks.windows(2).flat_map(move |chord| line.windows(2).map(move |bar| (chord, bar)));
    pairs.filter_map(|(chord, bar)| {
        let (along, across) = ((chord[1].position - chord[0].position).truncate(), (bar[1] - bar[0]).truncate());
        let (along, width, offset) = (along.try_normalize()?, across.length(), bar[0] - chord[0].position);
        let slant = Some(along.perp_dot(across / width)).filter(|slant| slant.abs() > 0.5)?;
        let [on_chord, on_bar] = [across / width, along].map(|axis| offset.truncate().perp_dot(axis) / slant);
        let is_within = |at: f64, length: f64| (-LINE_MARGIN..=length + LINE_MARGIN).contains(&at);
        let is_level = (polyline::foot([bar[0], bar[1]], chord[0].position).z - chord[0].position.z).abs() < 2.5;
        (is_within(on_chord, chord[1].distance - chord[0].distance) && is_within(on_bar, width) && is_level)
            .then_some(chord[0].distance + on_chord)
    })
}

impl Signage {
    pub fn new(Controls { controls, stop_lines, priorities, .. }: &Controls) -> Self {
        let (mut by_lane, mut minor) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, control) in controls.iter().enumerate() {
            control.car_lanes().iter().for_each(|it| by_lane.entry(it.lane).or_default().push((index, *it)));
        }
        for (index, priority) in priorities.iter().enumerate() {
            priority.yielding.iter().for_each(|lane| minor.entry(*lane).or_default().push(index));
        }
        let boxed = |line: Vec<DVec3>| GeomWithData::new(envelope(line.iter().copied(), 0.0).into(), line);
        let stop_lines =
            RTree::bulk_load(stop_lines.iter().filter(|line| line.len() > 1).cloned().map(boxed).collect());
        Self { controls: controls.clone(), by_lane, stop_lines, minor, priorities: priorities.clone() }
    }

    /// Whether the map says that one lane gives way to another.
    pub fn gives_way(&self, low: LaneId, high: LaneId) -> bool {
        self.minor.get(&low).is_some_and(|entries| entries.iter().any(|at| self.priorities[*at].first.contains(&high)))
    }

    pub fn halts(&self, network: &Network, streets: &Streets, course: Course) -> Vec<Halt> {
        let (lane, track) = (&network[course.lane], streets.track(network, course));
        let tracks = LazyCell::new(|| nearby(network, streets, course));
        let halt = |&(control, ControlledLane { s, entry, .. }): &(usize, ControlledLane)| {
            let Control { duty, lines, .. } = &self.controls[control];
            let posted = s.map(|s| track.distance_at(s));
            let usual = if lane.junction.is_some() { 0.0 } else { posted.unwrap_or(track.length()) };
            let around = envelope([track.at(usual).position], LINE_REACH[0]);
            let near = self.stop_lines.locate_in_envelope_intersecting(around).map(|line| &line.data);
            let (lines, range): (Vec<_>, [f64; 2]) = if lines.is_empty() {
                (near.take(MOST_LINES).collect(), [usual - LINE_REACH[0], usual + LINE_REACH[1]])
            } else {
                (lines.iter().take(MOST_LINES).collect(), [-LINE_REACH[0], track.length() + LINE_REACH[0]])
            };
            let crossed = tracks.iter().flat_map(|(start, track)| {
                let marks = marks_within(track, range.map(|distance| distance - start));
                lines.iter().flat_map(move |line| crossings(marks, line).map(move |distance| start + distance))
            });
            let in_range = crossed.filter(|distance| (range[0]..=range[1]).contains(distance));
            let distance = in_range.min_by(|a, b| (a - usual).abs().total_cmp(&(b - usual).abs())).unwrap_or(usual);
            // Where the file does not say, one on a two-way lane is for those who come toward the end at which it stands.
            let is_meant = match entry {
                Some(entry) => entry == course.entry,
                None if !lane.is_two_way() => true,
                None if lane.junction.is_some() => course.entry == lane.entry,
                None => distance > track.length() / 2.0,
            };
            let holds = |(start, track): &&(f64, &Track)| (0.0..=track.length()).contains(&(distance - start));
            let (start, track) = tracks.iter().find(holds).unwrap_or(&tracks[0]);
            let middle = track.at(distance - start).position;
            let line = [middle, middle + track.direction(distance - start).extend(0.0)];
            is_meant.then_some(Halt { control, duty: *duty, distance, line })
        };
        self.by_lane.get(&course.lane).into_iter().flatten().filter_map(halt).collect()
    }
}

/// On every lane for vehicles.
pub fn halting_places(network: &Network) -> Vec<StopPosition> {
    let streets = &Streets::new(network, Signage::new(&network.controls), false);
    let is_governed = |course: &Course| {
        streets.signage.by_lane.contains_key(&course.lane)
            && network[course.lane].access_zones().iter().any(|(_, users)| users.intersects(Participants::VEHICLES))
    };
    let positions = |course: Course| {
        streets.halts(network, course).iter().map(move |&Halt { control, line, distance, .. }| StopPosition {
            place: HaltingPlace { control, course, line },
            s: streets.track(network, course).at(distance).s,
        })
    };
    network.courses().filter(is_governed).flat_map(positions).collect()
}

/// A course's track and those just before and after it, each with the distance of its start.
fn nearby<'a>(network: &Network, streets: &'a Streets, course: Course) -> Vec<(f64, &'a Track)> {
    let own = streets.track(network, course);
    let mut tracks = vec![(0.0, own)];
    for end in End::BOTH {
        let (mut at, mut walked) = (course, 0.0);
        for _ in 0..MOST_LANES_WALKED {
            let next = if end == End::Start { network.predecessors(at).next() } else { network.successors(at).next() };
            let Some(next) = next.filter(|_| walked < LINE_REACH[0]) else { break };
            let track = streets.track(network, next);
            tracks.push((if end == End::Start { -walked - track.length() } else { own.length() + walked }, track));
            (at, walked) = (next, walked + track.length());
        }
    }
    tracks
}
