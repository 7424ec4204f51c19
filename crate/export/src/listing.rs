//! Makes the sentences that list what a conversion loses.

use std::collections::{BTreeMap, BTreeSet};

use roadlens_network::{DirectedLane, LaneId, Network, ObjectId};

/// Gives nothing for an empty list.
pub fn listed(what: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<_> = items.collect();
    (!items.is_empty()).then(|| format!("{what}: {}", items.join(", ")))
}

pub fn lanes<'a>(network: &Network, what: &str, lanes: impl IntoIterator<Item = &'a LaneId>) -> Option<String> {
    listed(what, lanes.into_iter().map(|lane| network[*lane].name.clone()))
}

pub fn links<'a>(
    network: &Network,
    what: &str,
    links: impl IntoIterator<Item = &'a [DirectedLane; 2]>,
) -> Option<String> {
    listed(
        what,
        links.into_iter().map(|link| link.map(|directed_lane| network.directed_lane_name(directed_lane)).join(" to ")),
    )
}

fn first_and_count<'a>(what: &str, mut names: impl Iterator<Item = &'a String>) -> Option<String> {
    let first = names.next()?;
    Some(match names.count() {
        0 => format!("{what}: {first}"),
        more => format!("{what}: {first} and {more} more"),
    })
}

/// Counts lanes that lose nothing, but that the user must know of. A tag in the file tells which they are.
pub fn counted<'a>(network: &Network, what: &str, lanes: impl IntoIterator<Item = &'a LaneId>) -> Option<String> {
    first_and_count(what, lanes.into_iter().map(|lane| &network[*lane].name))
}

pub fn raised_heads(network: &Network, heads: &BTreeSet<ObjectId>) -> Option<String> {
    let what = "Lights and signs that have no height in the map are put at a usual one";
    first_and_count(what, heads.iter().map(|id| &network[*id].id))
}

pub fn kinds(network: &Network, what: &str, objects: &[ObjectId]) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    objects.iter().for_each(|id| *counts.entry((network[*id].kind.name(), &network[*id].type_name)).or_default() += 1);
    let kind = |((namespace, type_name), count): ((&str, &String), usize)| match type_name.as_str() {
        name if name.is_empty() || name == namespace => format!("{namespace} ({count})"),
        name => format!("{namespace} \"{name}\" ({count})"),
    };
    listed(what, counts.into_iter().map(kind))
}
