//! Runs the checks that mean the same in every format.

use roadlens_format::yield_now;
use roadlens_geometry::SharedSort;
use roadlens_network::{Item, LaneEnd, Network};
use roadlens_source::{FindingSite, Findings};

/// The format's own checks have reported the `explained` ends already.
pub async fn check_network(network: &Network, explained: &[LaneEnd], findings: &Findings) {
    network.check_continuity(findings);
    yield_now().await;
    network.check_topology(explained, findings);
    yield_now().await;
    roadlens_mesh::check_junctions(network, findings);
    yield_now().await;
    findings.place(|sites| place_on_items(network, sites));
}

/// Puts each site on the item in whose text it stands.
fn place_on_items(network: &Network, sites: &mut [&mut FindingSite]) {
    let lanes = network.lane_ids().map(Item::Lane);
    let mut items: Vec<_> =
        lanes.chain(network.object_ids().map(Item::Object)).chain(network.signal_ids().map(Item::Signal)).collect();
    items.order_by_key(|item| network.details(*item).span.start);
    for site in sites {
        let before = &items[..items.partition_point(|item| network.details(*item).span.start <= site.span.start)];
        if let Some(&item) = before.last().filter(|item| network.details(**item).span.holds(site.span)) {
            (site.position, site.item) = (Some(network.position(item).into()), Some(network.item_name(item)));
        }
    }
}
