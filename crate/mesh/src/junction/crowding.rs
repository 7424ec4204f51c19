//! The work of a union grows with the pairs of cells that overlap, and a few bytes can ask for billions.

use glam::DVec3;
use roadlens_network::{Network, SectionId};
use roadlens_source::{FindingSite, Findings, rules};

use super::cells::{Cell, cells};
use crate::{FINEST, Plan, plan::Job};

/// This is ten times as many as in any real junction that we know.
const MAX_OVERLAPS: usize = 5_000_000;
/// A larger junction may have more, as long as they grow no faster than its cells. Real ones reach 420 for each.
const MAX_OVERLAPS_PER_CELL: usize = 1000;
/// This many lanes may overlap the average cell. Where all cross one another, the work is the square of this.
const MAX_LANES_OVER_CELL: usize = 200;
/// The overlaps are estimated from this many cells.
const SAMPLE: usize = 64;
/// This is under half of the cells that it takes to reach [`MAX_OVERLAPS`].
const FEW_CELLS: f64 = 1500.0;

/// Returns whether cells overlap too much to be united. Each lane's cells must be consecutive.
pub fn is_crowded(cells: &[Cell]) -> bool {
    let lanes = cells.chunk_by(|a, b| a.lane == b.lane).count();
    if lanes <= MAX_LANES_OVER_CELL && cells.len().saturating_pow(2) / 2 <= MAX_OVERLAPS {
        return false;
    }
    let boxes: Vec<_> = cells.iter().map(|cell| (cell.lane, cell.bounds().map(DVec3::truncate))).collect();
    let sample = boxes.iter().step_by(boxes.len().div_ceil(SAMPLE));
    let (count, mut cells_over, mut lanes_over) = (sample.len(), 0, 0);
    for (_, a) in sample {
        let mut latest = None;
        for (lane, _) in boxes.iter().filter(|(_, b)| a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()) {
            cells_over += 1;
            lanes_over += usize::from(latest.replace(lane) != Some(lane));
        }
    }
    let most_cells = MAX_OVERLAPS_PER_CELL.max(2 * MAX_OVERLAPS / cells.len());
    cells_over / count > most_cells || lanes_over / count > MAX_LANES_OVER_CELL
}

fn has_crowded_cells(network: &Network, sections: &[SectionId]) -> bool {
    let sections = || sections.iter().map(|id| &network[*id]);
    let rough: f64 = sections().map(|section| section.lanes.len() as f64 * section.rough_row_count(FINEST)).sum();
    let all = sections().flat_map(|section| cells(network, section, &section.surface(FINEST)));
    let lanes: usize = sections().map(|section| section.lanes.len()).sum();
    (rough > FEW_CELLS || lanes > MAX_LANES_OVER_CELL) && is_crowded(&all.collect::<Vec<_>>())
}

/// Reports the junctions whose lanes are drawn one by one.
pub fn check_junctions(network: &Network, findings: &Findings) {
    for job in Plan::new(network).jobs {
        if let Job::Junction(id, sections) = job
            && has_crowded_cells(network, &sections)
        {
            let (junction, lane) = (&network[id], network[sections[0]].lanes[0]);
            let message = format!(
                "the lanes of junction {} lie over {MAX_LANES_OVER_CELL} deep, or overlap in over {MAX_OVERLAPS} places; \
                 they are drawn one by one",
                junction.id
            );
            let site = FindingSite { span: junction.span, ..network.site(lane, network[lane].middle()) };
            findings.warning(site, rules::LIMIT, message);
        }
    }
}
