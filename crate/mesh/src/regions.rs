//! Divides a map's jobs into regions, and those into smaller ones.

use std::ops::Range;

use glam::DVec2;
use roadlens_geometry::SharedSort;
use roadlens_scene::{Bounds, Detail, TileRegion};
use serde::{Deserialize, Serialize};

/// A region of this size in metres is not divided.
const SMALLEST: f64 = 64.0;
/// A region is divided where it would be over this many tolerances across, which is about as many pixels at most.
const TOLERANCES_ACROSS: f64 = 1100.0;

/// A job by its index, with its bounds.
pub type Placed = (usize, Bounds);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Regions {
    pub regions: Vec<TileRegion>,
    /// Each region has its range of `jobs` here.
    ranges: Vec<Range<usize>>,
    pub jobs: Vec<Placed>,
    /// This many regions have no parent.
    pub roots: usize,
}

impl Regions {
    /// The largest regions are those that can be meshed whole at the `overview`'s detail. Each of the `lands` is a
    /// region by itself, and is paired with whether it is a backdrop.
    pub fn new(jobs: Vec<Placed>, lands: Vec<(Placed, bool)>, overview: Detail) -> Self {
        let mut pending = Vec::from_iter((!jobs.is_empty()).then_some(0..jobs.len()));
        let mut all = Self { jobs, ..Self::default() };
        while let Some(range) = pending.pop() {
            if all.finest(&range) > overview { pending.extend(all.divide(range)) } else { all.push(range, false) }
        }
        for (job, is_backdrop) in lands {
            all.jobs.push(job);
            all.push(all.jobs.len() - 1..all.jobs.len(), is_backdrop);
        }
        all.roots = all.regions.len();
        let mut next = 0;
        while next < all.regions.len() {
            if all.regions[next].finest > Detail::FINEST {
                let first = all.regions.len();
                all.divide(all.ranges[next].clone()).into_iter().for_each(|part| all.push(part, false));
                all.regions[next].parts = first..all.regions.len();
            }
            next += 1;
        }
        all
    }

    pub fn jobs(&self, region: usize) -> impl ExactSizeIterator<Item = usize> {
        self.jobs[self.ranges[region].clone()].iter().map(|(job, _)| *job)
    }

    /// Returns the least and the greatest of the middles of some jobs.
    fn spread(&self, range: &Range<usize>) -> [DVec2; 2] {
        let middles = self.jobs[range.clone()].iter().map(|(_, bounds)| bounds.centre().truncate());
        middles.fold([DVec2::MAX, DVec2::MIN], |[min, max], middle| [min.min(middle), max.max(middle)])
    }

    fn finest(&self, range: &Range<usize>) -> Detail {
        let [min, max] = self.spread(range);
        let size = (max - min).max_element();
        if size > SMALLEST { Detail::within(size / TOLERANCES_ACROSS) } else { Detail::FINEST }
    }

    /// Divides a region into halves, or into quarters if it is nearly as wide as it is long.
    fn divide(&mut self, range: Range<usize>) -> Vec<Range<usize>> {
        let [min, max] = self.spread(&range);
        let is_cut = (max - min).cmpgt(DVec2::splat(SMALLEST.max((max - min).max_element() / 2.0)));
        let quarter = |(_, bounds): &Placed| (bounds.centre().truncate().cmpgt(min.midpoint(max)) & is_cut).bitmask();
        let (jobs, mut end) = (&mut self.jobs[range.clone()], range.start);
        jobs.order_by_key(quarter);
        let next_range = |part: &[Placed]| {
            end += part.len();
            end - part.len()..end
        };
        jobs.chunk_by(|a, b| quarter(a) == quarter(b)).map(next_range).collect()
    }

    fn push(&mut self, range: Range<usize>, is_backdrop: bool) {
        let jobs = &self.jobs[range.clone()];
        let bounds = jobs.iter().fold(jobs[0].1, |all, (_, bounds)| all.union(*bounds));
        self.regions.push(TileRegion { bounds, finest: self.finest(&range), parts: 0..0, is_backdrop });
        self.ranges.push(range);
    }
}
