//! The work of a union grows with the pairs of cells that overlap, and a few bytes can ask for billions.

use glam::DVec3;
use roadlens_network::{Network, SectionId};
use roadlens_source::{Findings, Site, rules};

use super::cells::{Cell, cells};
use crate::{FINEST, Plan, plan::Job};

/// Ten times as many as in any real junction that we know.
const MAX_OVERLAPS: usize = 5_000_000;
/// The overlaps are estimated from so many cells.
const SAMPLE: usize = 64;
/// Under half of the cells that it takes to reach the limit.
const FEW_CELLS: f64 = 1500.0;

pub fn is_crowded(cells: &[Cell]) -> bool {
    if cells.len().saturating_pow(2) / 2 <= MAX_OVERLAPS {
        return false;
    }
    let boxes: Vec<_> = cells.iter().map(|cell| cell.bounds().map(DVec3::truncate)).collect();
    let step = boxes.len().div_ceil(SAMPLE);
    let sample = boxes.iter().step_by(step);
    let overlaps = sample.flat_map(|a| boxes.iter().filter(|b| a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()));
    overlaps.count() > 2 * MAX_OVERLAPS / step
}

fn has_crowded_cells(network: &Network, sections: &[SectionId]) -> bool {
    let sections = || sections.iter().map(|id| &network[*id]);
    let rough: f64 = sections().map(|section| section.lanes.len() as f64 * section.rough_row_count(FINEST)).sum();
    let all = sections().flat_map(|section| cells(network, section, &section.sheet(FINEST)));
    rough > FEW_CELLS && is_crowded(&all.collect::<Vec<_>>())
}

/// Reports the junctions whose lanes are drawn one by one.
pub fn check_junctions(network: &Network, findings: &Findings) {
    for job in Plan::new(network).jobs {
        if let Job::Junction(id, sections) = job
            && has_crowded_cells(network, &sections)
        {
            let (junction, lane) = (&network[id], network[sections[0]].lanes[0]);
            let message = format!(
                "the lanes of junction {} overlap in over {MAX_OVERLAPS} places; they are drawn one by one",
                junction.id
            );
            let site = Site { span: junction.span, ..network.site(lane, network[lane].middle()) };
            findings.warning(site, rules::LIMIT, message);
        }
    }
}
