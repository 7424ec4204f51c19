//! A map of another format as Lanelet2.

use std::{collections::BTreeMap, io::Write};

use roadlens_geo::Georeference;
use roadlens_lanelet2::{Conversion, Losses};
use roadlens_network::{DirectedLane, LaneId, Network, ObjectId};

use crate::{ExportError, scope::Export};

/// Gives nothing for an empty list.
fn listed(what: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<_> = items.collect();
    (!items.is_empty()).then(|| format!("{what}: {}", items.join(", ")))
}

fn lanes<'a>(network: &Network, what: &str, lanes: impl IntoIterator<Item = &'a LaneId>) -> Option<String> {
    listed(what, lanes.into_iter().map(|lane| network[*lane].name.clone()))
}

fn links<'a>(network: &Network, what: &str, links: impl IntoIterator<Item = &'a [DirectedLane; 2]>) -> Option<String> {
    listed(
        what,
        links.into_iter().map(|link| link.map(|directed_lane| network.directed_lane_name(directed_lane)).join(" to ")),
    )
}

/// Counts lanes that lose nothing, but that the user must know of. A tag in the file tells which they are.
fn counted<'a>(network: &Network, what: &str, lanes: impl IntoIterator<Item = &'a LaneId>) -> Option<String> {
    let mut lanes = lanes.into_iter();
    let first = &network[*lanes.next()?].name;
    Some(match lanes.count() {
        0 => format!("{what}: {first}"),
        more => format!("{what}: {first} and {more} more"),
    })
}

fn kinds(network: &Network, objects: &[ObjectId]) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    objects.iter().for_each(|id| *counts.entry((network[*id].kind.name(), &network[*id].type_name)).or_default() += 1);
    let kind = |((namespace, type_name), count): ((&str, &String), usize)| match type_name.as_str() {
        name if name.is_empty() || name == namespace => format!("{namespace} ({count})"),
        name => format!("{namespace} \"{name}\" ({count})"),
    };
    listed("Things that have no form in Lanelet2 are left out", counts.into_iter().map(kind))
}

fn describe(network: &Network, losses: &Losses) -> Vec<String> {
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
        lanes(network, "Lanes have an edge moved by over 0.5 m, to meet a link or to undo a fold", &own.moved),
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
        kinds(network, &losses.objects),
    ];
    sentences.into_iter().flatten().collect()
}

/// Gives the losses.
pub fn write(export: &Export, georeference: &Georeference, out: &mut impl Write) -> Result<Vec<String>, ExportError> {
    let conversion = Conversion {
        network: export.network,
        stop_positions: &roadlens_sim::stop_lines_of(export.network),
        georeference,
        tolerance: export.tolerance,
        is_wanted: &|item| export.scope.has(item),
    };
    Ok(describe(export.network, &conversion.write(out)?))
}
