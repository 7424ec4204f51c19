//! What the viewer's panels ask of a map.

mod cross_section;
mod labels;
mod outline;
mod pose;
mod profile;
mod search;
mod summary;
mod track;

pub use cross_section::CrossSection;
pub use labels::{Label, LabelKind, Labels};
pub use outline::{Outline, OutlinePage};
pub use pose::Spelling;
pub use profile::{Profile, Reading};
use roadlens_network::{Item, Network, ObjectId};
use roadlens_scene::Layer;
pub use search::{Candidate, Matches};
pub use summary::Summary;
pub use track::ProfilePath;

use crate::Map;

/// Whether the user has left it in sight, on any layer.
fn is_shown(map: &Map, item: Item) -> bool {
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

/// All but the heads of OpenDRIVE signals, which are the same elements as their signals.
fn objects(network: &Network) -> impl Iterator<Item = ObjectId> {
    network.object_ids().filter(|id| !["light", "sign"].contains(&network[*id].namespace))
}

/// Its given name and its type, as far as it has them.
fn description(network: &Network, item: Item) -> String {
    let mut words = vec![network.given_name(item), network.type_name(item).unwrap_or_default()];
    words.retain(|word| !word.is_empty());
    words.dedup();
    words.join(" · ")
}
