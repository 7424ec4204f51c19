//! Finds junctions in maps that do not name them.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_geometry::{DisjointSets, Tolerance, Triangle, polyline};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{Junction, LaneId, Network};

const TOLERANCE: Tolerance = Tolerance { distance: 0.1, heading: 0.1 };
/// A lane's centre is tested this often, so that no lane can cross between two probes.
const PROBE_SPACING: f64 = 2.0;
/// Lanes that only follow one another touch at their ends.
const END_MARGIN: f64 = 0.5;
const SAME_LEVEL: f64 = 0.5;
/// Rows are indexed in runs, since a tree of single cells takes longer to build than it saves.
const ROWS_PER_RUN: usize = 8;
/// Lanes that are piled up are joined through a few of them, without a test of each against each.
const MAX_RUNS_AT_PROBE: usize = 200;
/// A probe ends early once it has met this many runs of its own group, which is more than lie over any real place.
const MAX_JOINED_AT_PROBE: usize = 32;

fn covers(rows: &[[DVec3; 3]], probe: DVec3) -> bool {
    let mut triangles = rows.windows(2).flat_map(|pair| {
        let ([right, _, left], [right_ahead, _, left_ahead]) = (pair[0], pair[1]);
        [Triangle([right, right_ahead, left_ahead]), Triangle([right, left_ahead, left])]
    });
    triangles.any(|triangle| {
        let weights = triangle.weights(probe.truncate(), 0.0);
        weights.is_some_and(|weights| (triangle.height(weights) - probe.z).abs() <= SAME_LEVEL)
    })
}

impl Network {
    /// Makes a junction of each group of vehicle lanes that run over one another's centres, and are in none yet. It
    /// is named after its first lane.
    pub fn find_junctions(&mut self) {
        let is_free = |lane: &LaneId| self[*lane].kind.is_carriageway() && self[*lane].junction.is_none();
        let lanes: Vec<_> = self.lane_ids().filter(is_free).collect();
        let outlines: Vec<_> = lanes.iter().map(|lane| self.outline(*lane, TOLERANCE)).collect();
        let runs = lanes.iter().zip(&outlines).flat_map(|(lane, rows)| {
            (0..rows.len() - 1).step_by(ROWS_PER_RUN).map(move |first| {
                let run = &rows[first..rows.len().min(first + ROWS_PER_RUN + 1)];
                let [min, max] = polyline::bounds(run.iter().flatten());
                GeomWithData::new(Rectangle::<[f64; 2]>::from_corners(min.into(), max.into()), (*lane, run))
            })
        });
        let tree = RTree::bulk_load(runs.collect());
        let mut groups = DisjointSets::new(self.lanes.len());
        for &lane in &lanes {
            let [start, end] = self[lane].range;
            let margin = END_MARGIN.min((end - start) / 2.0);
            let stations = polyline::densified(&[start + margin, end - margin].map(|s| DVec3::X * s), PROBE_SPACING);
            for probe in stations.iter().map(|station| self.centre(lane, station.x)) {
                let runs = tree.locate_in_envelope_intersecting(AABB::from_point(probe.truncate().into()));
                let mut joined = 0;
                for (other, rows) in runs.take(MAX_RUNS_AT_PROBE).map(|run| run.data) {
                    let (own, theirs) = (groups.first(lane.index()), groups.first(other.index()));
                    joined += usize::from(own == theirs);
                    if joined > MAX_JOINED_AT_PROBE {
                        break;
                    } else if own != theirs && covers(rows, probe) {
                        groups.join(own, theirs);
                    }
                }
            }
        }
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for lane in lanes {
            members.entry(groups.first(lane.index())).or_default().push(lane);
        }
        for group in members.into_values().filter(|group| group.len() > 1) {
            let (id, span) = (self[group[0]].name.clone(), self[group[0]].details.span);
            let junction = self.add_junction(Junction { id, span, ..Junction::default() });
            group.into_iter().for_each(|lane| self[lane].junction = Some(junction));
        }
    }
}
