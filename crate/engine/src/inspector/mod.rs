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
use roadlens_network::{Item, Network};
pub use search::{Candidate, Matches};
pub use summary::Summary;
pub use track::Track;

/// What the file calls an item, beside its id. May be empty.
fn given_name(network: &Network, item: Item) -> &str {
    match item {
        Item::Road(road) => &network[road].name,
        Item::Junction(junction) => &network[junction].name,
        Item::Lane(lane) => network[lane].details.name().unwrap_or_default(),
        Item::Signal(signal) => network[signal].details.name().unwrap_or_default(),
        Item::Fixture(fixture) => network[fixture].details.name().unwrap_or_default(),
        Item::Marking(_) => "",
    }
}

/// Its given name and its type, as far as it has them.
fn description(network: &Network, item: Item) -> String {
    let type_name = match item {
        Item::Lane(lane) => &network[lane].type_name,
        Item::Signal(signal) => &network[signal].type_name,
        Item::Fixture(fixture) => &network[fixture].type_name,
        _ => "",
    };
    let mut words = vec![given_name(network, item), type_name];
    words.retain(|word| !word.is_empty());
    words.dedup();
    words.join(" · ")
}
