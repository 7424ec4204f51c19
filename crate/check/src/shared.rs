//! Runs the checks that mean the same in every format.

use roadlens_format::in_steps;
use roadlens_geo::Georeference;
use roadlens_geometry::SharedSort;
use roadlens_network::{Item, LaneEnd, Network};
use roadlens_source::{FindingSite, Findings, Span};

use crate::{lights, speeds, zone};

/// The format's own checks have reported the `explained` ends already.
pub async fn check_network(
    network: &Network,
    explained: &[LaneEnd],
    georeference: Option<&(Georeference, Span)>,
    findings: &Findings,
) {
    lights::check_unused(network, findings);
    georeference.and_then(|georeference| zone::check(network, georeference, findings));
    let checks: [&(dyn Fn(&Findings) + Sync); 5] = [
        &|findings| speeds::check(network, findings),
        &|findings| lights::check(network, findings),
        &|findings| network.check_continuity(findings),
        &|findings| network.check_topology(explained, findings),
        &|findings| roadlens_mesh::check_junctions(network, findings),
    ];
    in_steps(&checks, findings, |check, findings| check(findings)).await;
    findings.place(|sites| place_on_items(network, sites));
}

/// Puts each site on the item in whose text it stands.
fn place_on_items(network: &Network, sites: &mut [&mut FindingSite]) {
    if sites.is_empty() {
        return;
    }
    let lanes = network.lane_ids().map(Item::Lane);
    let items = lanes.chain(network.object_ids().map(Item::Object)).chain(network.signal_ids().map(Item::Signal));
    let mut items: Vec<_> = items.map(|item| (network.details(item).span, item)).collect();
    items.order_by_key(|(span, _)| span.start);
    for site in sites {
        let before = &items[..items.partition_point(|(span, _)| span.start <= site.span.start)];
        if let Some(&(_, item)) = before.last().filter(|(span, _)| span.holds(site.span)) {
            (site.position, site.item) = (Some(network.position(item).into()), Some(network.item_name(item)));
        }
    }
}
