//! Numbers the items that are drawn.

use roadlens_network::{Item, Look, Network};
use roadlens_scene::{FeatureId, Layer, Material, Style};

use crate::Owner;

/// Returns where the lanes, junctions, roads, map objects and markings start, and where the last ones end.
fn starts(network: &Network) -> [usize; 6] {
    let Network { lanes, junctions, roads, objects, markings, .. } = network;
    let mut next = 0;
    [1, lanes.len(), junctions.len(), roads.len(), objects.len(), markings.len()].map(|count| {
        next += count;
        next
    })
}

pub fn feature_count(network: &Network) -> usize {
    starts(network)[5]
}

/// Returns an item's feature. A signal has the feature of the first map object that it names.
pub fn feature(network: &Network, item: Item) -> FeatureId {
    let (table, index) = match item {
        Item::Lane(id) => (0, id.index()),
        Item::Junction(id) => (1, id.index()),
        Item::Road(id) => (2, id.index()),
        Item::Object(id) => (3, id.index()),
        Item::Marking(id) => (4, id.index()),
        Item::Signal(id) => {
            let head = network[id].details.members.iter().find(|(_, member)| matches!(member, Item::Object(_)));
            return head.map(|(_, head)| feature(network, *head)).unwrap_or_default();
        }
    };
    FeatureId::at(starts(network)[table] + index)
}

impl Owner {
    /// Returns the feature and the layer of the owner's paint, or of its other parts.
    pub(crate) fn feature_and_layer(self, network: &Network, is_paint: bool) -> (FeatureId, Layer) {
        let (item, layer) = match self {
            Self::Lane(id) | Self::Kerb(id) => (Item::Lane(id), Layer::Lanes),
            Self::Junction(id) => (Item::Junction(id), Layer::Junctions),
            Self::Marking(id) => (Item::Marking(id), Layer::Markings),
            Self::Zebra(id) => (Item::Lane(id), Layer::Markings),
            Self::Object(id) => (Item::Object(id), object_layer(&network[id].look, is_paint)),
            Self::Extra(item, layer) => (item, layer),
            Self::Terrain | Self::Scenery => return (FeatureId::default(), Layer::Always),
        };
        (feature(network, item), layer)
    }

    pub(crate) fn style(self, network: &Network, material: Material, is_paint: bool) -> Style {
        let (feature, layer) = self.feature_and_layer(network, is_paint);
        Style::new(feature, material, layer)
    }
}

pub(crate) fn object_layer(look: &Look, is_paint: bool) -> Layer {
    match look {
        _ if is_paint => Layer::Markings,
        Look::Signal(_) => Layer::Signals,
        _ => Layer::Objects,
    }
}
