//! Road coordinates along a fitted reference line.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Curve, Piecewise, Station, polyline, sort_numbers};

use super::plan::Geometry;
use crate::lines;

const STEP: f64 = 0.5;
/// The reference line turns by no more than this angle from one frame to the next.
const MAX_TURN: f64 = 0.025;
const MIN_STEPS: usize = 4;
/// Stations that are nearer count as one.
const SAME_STATION: f64 = 0.005;

/// A corner that misses its place breaks a link, which counts this many times more than a miss along the road.
const CORNER_WEIGHT: f64 = 100.0;
/// A border should lie no further inside a bend than this share of its radius.
const MAX_INSIDE: f64 = 0.85;

/// The reference line at one s.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub s: f64,
    pub point: DVec2,
    pub forward: DVec2,
    curvature: f64,
}

/// Frames along all of a reference line, in order of s.
pub struct Frames {
    curves: Piecewise<Curve>,
    pub all: Vec<Frame>,
}

/// The borders of a road at each frame.
pub struct CrossSections {
    pub frames: Frames,
    /// Each border has, for each frame, its distance to the left in plan and its z.
    pub borders: Vec<Vec<DVec2>>,
    /// This is the furthest that a border is from what these can say of it, as where it folds in a tight bend.
    pub miss: f64,
}

impl Frame {
    pub fn ahead(&self, point: DVec3) -> f64 {
        (point.truncate() - self.point).dot(self.forward)
    }

    pub fn aside(&self, point: DVec3) -> f64 {
        self.forward.perp_dot(point.truncate() - self.point)
    }
}

impl Frames {
    fn new(plan: &[Geometry], vertices: usize) -> Self {
        let (mut curves, mut stations, mut length) = (Vec::new(), Vec::new(), 0.0);
        for Geometry { curve, .. } in plan {
            let steps = lines::step_count(curve.length(), vertices, STEP).max(MIN_STEPS);
            stations.extend((0..steps).map(|step| length + curve.length() * step as f64 / steps as f64));
            curves.push((length, curve.clone()));
            length += curve.length();
        }
        let mut frames = Self { curves: curves.into_iter().collect(), all: Vec::new() };
        frames.all = stations.into_iter().chain([length]).map(|s| frames.at(s)).collect();
        let finer = frames.all.windows(2).flat_map(|pair| {
            let steps = (pair[0].forward.distance(pair[1].forward) / MAX_TURN).ceil();
            (1..steps as usize).map(move |step| pair[0].s + (pair[1].s - pair[0].s) * step as f64 / steps)
        });
        frames.add(finer.collect());
        frames
    }

    pub fn length(&self) -> f64 {
        self.all[self.all.len() - 1].s
    }

    pub fn at(&self, s: f64) -> Frame {
        let pose = self.curves.nearest(Station::At(s)).map(|(curve, ds)| curve.pose(ds)).unwrap_or_default();
        Frame { s, point: pose.position, forward: DVec2::from_angle(pose.heading), curvature: pose.curvature }
    }

    /// Gives the s that a point lies beside, or else that of the nearer end. The search sets out from `near`.
    pub fn locate(&self, point: DVec3, near: f64) -> f64 {
        let mut next = self.all.partition_point(|frame| frame.s <= near).clamp(1, self.all.len() - 1);
        while next > 1 && self.all[next - 1].ahead(point) < 0.0 {
            next -= 1;
        }
        while next + 1 < self.all.len() && self.all[next].ahead(point) > 0.0 {
            next += 1;
        }
        let [from, to] = [next - 1, next].map(|at| self.all[at]);
        let [past, short] = [from.ahead(point).max(0.0), (-to.ahead(point)).max(0.0)];
        if short == 0.0 { to.s } else { from.s + (to.s - from.s) * past / (past + short) }
    }

    fn add(&mut self, mut stations: Vec<f64>) {
        sort_numbers(&mut stations);
        stations.dedup_by(|later, earlier| *later - *earlier < SAME_STATION);
        stations.retain(|s| {
            let next = self.all.partition_point(|frame| frame.s < *s).clamp(1, self.all.len() - 1);
            (s - self.all[next - 1].s).min(self.all[next].s - s) >= SAME_STATION
        });
        let new: Vec<_> = stations.into_iter().map(|s| self.at(s)).collect();
        self.all.extend(new);
        self.all.sort_by(|a, b| a.s.total_cmp(&b.s));
    }

    /// Gives the vertices of a border with their s, but for those at which it runs backward, and how far those lie off.
    fn vertices(&self, border: &[DVec3]) -> (Vec<(f64, DVec3)>, f64) {
        let (mut kept, mut dropped, mut miss) = (vec![(0.0, border[0])], Vec::new(), 0.0_f64);
        for (index, &point) in border.iter().enumerate().skip(1) {
            let ((reached, before), is_last) = (kept[kept.len() - 1], index + 1 == border.len());
            let s = if is_last { self.length() } else { self.locate(point, reached) };
            if is_last || (reached < s && s < self.length()) {
                miss = dropped.drain(..).map(|lost| polyline::distance(&[before, point], lost)).fold(miss, f64::max);
                kept.push((s, point));
            } else {
                dropped.push(point);
            }
        }
        (kept, miss)
    }
}

impl CrossSections {
    /// There is a frame at every vertex of every border.
    pub fn new(plan: &[Geometry], borders: &[Vec<DVec3>]) -> Self {
        let mut frames = Frames::new(plan, borders.iter().map(Vec::len).sum());
        let (vertices, misses): (Vec<_>, Vec<_>) = borders.iter().map(|border| frames.vertices(border)).unzip();
        frames.add(vertices.iter().flatten().map(|(s, _)| *s).collect());
        let mut miss = misses.into_iter().fold(0.0, f64::max);
        let mut sampled = |vertices: &Vec<(f64, DVec3)>| {
            let sample = |frame: &Frame| {
                let next = vertices.partition_point(|(s, _)| *s <= frame.s).clamp(1, vertices.len() - 1);
                let [from, to] = [next - 1, next].map(|at| vertices[at].1);
                let [behind, ahead] = [(-frame.ahead(from)).max(0.0), frame.ahead(to).max(0.0)];
                let point = match frame.s {
                    0.0 => vertices[0].1,
                    _ if ahead == 0.0 || frame.s == frames.length() => to,
                    _ => from.lerp(to, behind / (behind + ahead)),
                };
                let past_centre = frame.aside(point) * frame.curvature.signum() - MAX_INSIDE / frame.curvature.abs();
                let weight = if frame.s == 0.0 || frame.s == frames.length() { CORNER_WEIGHT } else { 1.0 };
                miss = miss.max(weight * frame.ahead(point).abs()).max(past_centre.min(1.0) / 10.0);
                point
            };
            let points: Vec<_> = frames.all.iter().map(sample).collect();
            points.iter().zip(&frames.all).map(|(point, frame)| DVec2::new(frame.aside(*point), point.z)).collect()
        };
        let borders = vertices.iter().map(&mut sampled).collect();
        Self { frames, borders, miss }
    }
}
