//! The tiling of an edited map, and the tiles of the version before that still hold.

use roadlens_network::Network;
use roadlens_scene::{Bounds, Detail, TileRegion};

use super::Tiling;
use crate::changes::Changes;

fn overlap_in_plan(a: Bounds, b: Bounds) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).bitmask() & 0b11 == 0b11
}

impl Tiling {
    /// Gives the tiling of a later version of the `earlier` network, and for each region the finest detail at which the
    /// earlier tiles with its index still hold. That list may end early.
    pub fn revised(&self, earlier: &Network, network: &Network, progress: &dyn Fn(f64)) -> (Self, Vec<Option<Detail>>) {
        let changes = Changes::between(earlier, network);
        let tiling = if changes.as_ref().is_some_and(|changes| !changes.has_anything_moved(&self.plan)) {
            Self { plan: self.plan.for_later(network), regions: self.regions.clone(), surfaces: Vec::new(), ..*self }
        } else {
            Self::new(network, progress)
        };
        let kept = changes.and_then(|changes| tiling.kept_from(self, &changes)).unwrap_or_default();
        (tiling, kept)
    }

    fn kept_from(&self, earlier: &Self, changes: &Changes) -> Option<Vec<Option<Detail>>> {
        let changed_hills = match (&self.plan.earthworks, &earlier.plan.earthworks) {
            _ if self.plan.ground != earlier.plan.ground => return None,
            (Some(own), Some(other)) => Bounds::around(own.changed_hills(other)?),
            (None, None) => None,
            _ => return None,
        };
        let mut moved = changed_hills;
        for Self { plan, regions, .. } in [self, earlier] {
            for (_, bounds) in regions.jobs.iter().filter(|(job, _)| changes.has_moved(&plan.jobs[*job])) {
                moved = Some(moved.map_or(*bounds, |moved| moved.union(*bounds)));
            }
        }
        let has_other_earthworks = |TileRegion { bounds, is_backdrop, .. }: &TileRegion| match &self.plan.earthworks {
            Some(_) if *is_backdrop => changed_hills.is_some(),
            Some(works) => {
                let reach = works.reach(bounds.max.z - bounds.min.z);
                moved.is_some_and(|moved| overlap_in_plan(moved, bounds.grown(reach)))
            }
            None => false,
        };
        let plans = [&earlier.plan, &self.plan];
        let of_jobs: Vec<_> = self.plan.jobs.iter().map(|job| changes.finest_unchanged(job, plans)).collect();
        let of_region = |region: usize| {
            let is_kept = self.is_as_in(earlier, region) && !has_other_earthworks(&self.regions()[region]);
            let finest = is_kept.then_some(Detail::FINEST)?;
            self.regions.jobs(region).try_fold(finest, |finest, job| Some(finest.max(of_jobs[job]?)))
        };
        Some((0..self.regions().len().min(earlier.regions().len())).map(of_region).collect())
    }

    /// Tells whether a region has the same bounds and jobs in another tiling, and the same first tile if any.
    fn is_as_in(&self, other: &Self, region: usize) -> bool {
        let place = |it: &Self| {
            let TileRegion { bounds, is_backdrop, .. } = it.regions()[region];
            (bounds, is_backdrop, (region < it.root_count()).then(|| it.first_detail(region)))
        };
        let [own_jobs, other_jobs] = [self, other].map(|it| it.regions.jobs(region).map(|job| &it.plan.jobs[job]));
        place(self) == place(other) && own_jobs.eq(other_jobs)
    }
}
