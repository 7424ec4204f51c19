//! Finds where on a directed lane a light or a sign stops cars.

use std::{cell::LazyCell, collections::HashMap};

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{Control, ControlKind, ControlledLane, Controls, DirectedLane, End, LaneId, Network, Priority};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::centreline::{Centreline, Sample};

/// A stop line may lie this far before and after its signal.
const LINE_REACH: [f64; 2] = [25.0, 5.0];
/// A line that ends this near a lane's centre still bars it.
const LINE_MARGIN: f64 = 0.5;
const MAX_LINES: usize = 200;
const MAX_LANES_WALKED: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct StopPoint {
    /// This is an index into the controls.
    pub control: usize,
    pub control_kind: ControlKind,
    /// This is the line's distance along the directed lane. The line may lie on a lane before or after.
    pub distance: f64,
    /// These are the line's position, and a point a metre further on.
    pub line: [DVec3; 2],
}

pub struct Signage {
    pub controls: Vec<Control>,
    by_lane: HashMap<LaneId, Vec<(usize, ControlledLane)>>,
    stop_lines: RTree<GeomWithData<Rectangle<[f64; 2]>, Vec<DVec3>>>,
    /// Each lane that gives way has its entries in `priorities` here.
    minor: HashMap<LaneId, Vec<usize>>,
    priorities: Vec<Priority>,
}

type CentrelineOf<'f, 'a> = &'f dyn Fn(DirectedLane) -> &'a Centreline;

pub fn envelope(points: impl IntoIterator<Item = DVec3>, margin: f64) -> AABB<[f64; 2]> {
    let widen = |[min, max]: [DVec3; 2], point: DVec3| [min.min(point), max.max(point)];
    let [min, max] = points.into_iter().fold([DVec3::MAX, DVec3::MIN], widen);
    AABB::from_corners((min - margin).truncate().into(), (max + margin).truncate().into())
}

/// Returns the samples of a centreline that span a range of distances.
fn samples_within(centreline: &Centreline, [from, to]: [f64; 2]) -> &[Sample] {
    let first = centreline.samples.partition_point(|sample| sample.distance < from - LINE_MARGIN).saturating_sub(1);
    let last = centreline
        .samples
        .partition_point(|sample| sample.distance <= to + LINE_MARGIN)
        .min(centreline.samples.len() - 1);
    &centreline.samples[first..=last]
}

/// Returns the distances at which a line crosses a centreline's samples, which are extended a little at their ends.
fn crossings<'a>(samples: &'a [Sample], line: &'a [DVec3]) -> impl Iterator<Item = f64> + 'a {
    let pairs = samples.windows(2).flat_map(move |chord| line.windows(2).map(move |bar| (chord, bar)));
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

    /// Returns whether the map says that one lane gives way to another.
    pub fn gives_way(&self, low: LaneId, high: LaneId) -> bool {
        self.minor.get(&low).is_some_and(|entries| entries.iter().any(|at| self.priorities[*at].first.contains(&high)))
    }

    pub fn governs(&self, lane: LaneId) -> bool {
        self.by_lane.contains_key(&lane)
    }

    pub fn stop_points<'a>(
        &self,
        network: &Network,
        centreline_of: CentrelineOf<'_, 'a>,
        directed_lane: DirectedLane,
    ) -> Vec<StopPoint> {
        let (lane, centreline) = (&network[directed_lane.lane], centreline_of(directed_lane));
        let centrelines = LazyCell::new(|| nearby(network, centreline_of, directed_lane));
        let stop_point = |&(control, ControlledLane { s, entry, .. }): &(usize, ControlledLane)| {
            let Control { control_kind, lines, .. } = &self.controls[control];
            let posted = s.map(|s| centreline.distance_at(s));
            let usual = if lane.junction.is_some() { 0.0 } else { posted.unwrap_or(centreline.length()) };
            let around = envelope([centreline.at(usual).position], LINE_REACH[0]);
            let near = self.stop_lines.locate_in_envelope_intersecting(around).map(|line| &line.data);
            let (lines, range): (Vec<_>, [f64; 2]) = if lines.is_empty() {
                (near.take(MAX_LINES).collect(), [usual - LINE_REACH[0], usual + LINE_REACH[1]])
            } else {
                (lines.iter().take(MAX_LINES).collect(), [-LINE_REACH[0], centreline.length() + LINE_REACH[0]])
            };
            let crossed = centrelines.iter().flat_map(|(start, centreline)| {
                let samples = samples_within(centreline, range.map(|distance| distance - start));
                lines.iter().flat_map(move |line| crossings(samples, line).map(move |distance| start + distance))
            });
            let in_range = crossed.filter(|distance| (range[0]..=range[1]).contains(distance));
            let distance = in_range.min_by(|a, b| (a - usual).abs().total_cmp(&(b - usual).abs())).unwrap_or(usual);
            // If the file does not say, a signal on a two-way lane is for the traffic that approaches its end of the
            // lane.
            let is_meant = match entry {
                Some(entry) => entry == directed_lane.entry,
                None if !lane.is_two_way() => true,
                None if lane.junction.is_some() => directed_lane.entry == lane.entry,
                None => distance > centreline.length() / 2.0,
            };
            let holds =
                |(start, centreline): &&(f64, &Centreline)| (0.0..=centreline.length()).contains(&(distance - start));
            let (start, centreline) = centrelines.iter().find(holds).unwrap_or(&centrelines[0]);
            let middle = centreline.at(distance - start).position;
            let line = [middle, middle + centreline.direction(distance - start).extend(0.0)];
            is_meant.then_some(StopPoint { control, control_kind: *control_kind, distance, line })
        };
        self.by_lane.get(&directed_lane.lane).into_iter().flatten().filter_map(stop_point).collect()
    }
}

/// Returns a directed lane's centreline and those just before and after it, each with the distance of its start.
fn nearby<'a>(
    network: &Network,
    centreline_of: CentrelineOf<'_, 'a>,
    directed_lane: DirectedLane,
) -> Vec<(f64, &'a Centreline)> {
    let own = centreline_of(directed_lane);
    let mut centrelines = vec![(0.0, own)];
    for end in End::BOTH {
        let (mut at, mut walked) = (directed_lane, 0.0);
        for _ in 0..MAX_LANES_WALKED {
            let next = if end == End::Start { network.predecessors(at).next() } else { network.successors(at).next() };
            let Some(next) = next.filter(|_| walked < LINE_REACH[0]) else { break };
            let centreline = centreline_of(next);
            centrelines.push((
                if end == End::Start { -walked - centreline.length() } else { own.length() + walked },
                centreline,
            ));
            (at, walked) = (next, walked + centreline.length());
        }
    }
    centrelines
}
