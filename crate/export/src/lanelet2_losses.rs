//! Puts into words what a Lanelet2 export loses.

use roadlens_lanelet2::Losses;
use roadlens_network::Network;

use crate::listing::{counted, kinds, lanes, links, raised_heads};

pub fn describe(network: &Network, losses: &Losses) -> Vec<String> {
    let own = &losses.lanes;
    let sentences = [
        links(network, "Links are left out where the lanes' corners do not meet", &own.lost_links),
        links(network, "Lanelet2 sees links that the map lacks, since neighbours share their corners", &own.new_links),
        links(
            network,
            "Lane changes are left out where the lanes share no bound, or may be changed for under 1 m",
            &own.lost_changes,
        ),
        lanes(
            network,
            "Lanes are left out where they fold over, since Lanelet2 would read them backward",
            &losses.folded,
        ),
        lanes(network, "Lanes of no width are left out", &own.without_width),
        lanes(network, "Lanes of almost no length are left out, and the lanes around them meet", &own.too_short),
        lanes(network, "Lanes of types that nobody travels along are left out", &losses.of_other_type),
        lanes(network, "Lanes have an edge moved by over 0.5 m, to meet another lane or to undo a fold", &own.moved),
        lanes(
            network,
            "Lanes have an edge moved midway to a neighbour's, to keep a lane change",
            &own.with_common_edge,
        ),
        lanes(network, "Lanes have their lowest limit all along, or in both directions", &own.slowed),
        lanes(
            network,
            "Lanelet2 has no carpools, and opens a lane for cars to all motor vehicles, which changes the users of",
            &losses.with_other_users,
        ),
        counted(
            network,
            "The map states no limit, so Lanelet2's default will hold, on the lanes",
            &losses.without_limit,
        ),
        counted(
            network,
            "Autoware takes only the subtype road for a road, which leaves out the lanes",
            &losses.not_road,
        ),
        raised_heads(network, &losses.raised_heads),
        kinds(network, "Things that have no form in Lanelet2 are left out", &losses.objects),
    ];
    sentences.into_iter().flatten().collect()
}
