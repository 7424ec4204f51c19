//! What the lists of items share: the elements tab, labels and search.

use roadlens_network::{Item, Network};
use roadlens_scene::Layer;

use crate::Queries;

/// Tells whether the user has left an item in sight, on any layer.
pub fn is_shown(map: &Queries, item: Item) -> bool {
    use Layer::{Grid, Junctions, LaneCentres, Lanes, Markings, Objects, ReferenceLines, Signals};
    let layers = [Lanes, Junctions, Markings, Objects, Signals, ReferenceLines, LaneCentres, Grid];
    let is_present = |item| layers.into_iter().any(|layer| map.shows(item, layer));
    match item {
        Item::Road(road) if !map.network[road].lanes.is_empty() => {
            map.network[road].lanes.iter().any(|lane| is_present(Item::Lane(*lane)))
        }
        Item::Signal(signal) => {
            let members = map.network[signal].details.members.iter().map(|(_, member)| *member);
            let mut heads = members.filter(|member| matches!(member, Item::Object(_))).peekable();
            if heads.peek().is_some() { heads.any(is_present) } else { is_present(item) }
        }
        _ => is_present(item),
    }
}

/// Joins an item's given name and its type, as far as it has them.
pub fn description(network: &Network, item: Item) -> String {
    let mut words = vec![network.given_name(item), network.type_name(item).unwrap_or_default()];
    words.retain(|word| !word.is_empty());
    words.dedup();
    words.join(" · ")
}
