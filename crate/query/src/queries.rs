use std::sync::{Arc, OnceLock};

use roadlens_format::Header;
use roadlens_geo::Georeference;
use roadlens_mesh::ObjectIndex;
use roadlens_network::IndexedNetwork;
use roadlens_scene::{FeatureId, Layers, Presence, Tile};
use roadlens_source::Source;

/// What the user has chosen to see.
pub(crate) struct Shown {
    pub layers: Layers,
    /// Each feature has a presence, unless all are shown.
    pub presences: Vec<Presence>,
}

impl Default for Shown {
    fn default() -> Self {
        Self { layers: Layers::USUAL, presences: Vec::new() }
    }
}

/// Answers questions about one map, from its exact model and its text.
pub struct Queries {
    pub(crate) network: Arc<IndexedNetwork>,
    pub(crate) source: Arc<Source>,
    pub(crate) georeference: Option<Georeference>,
    pub(crate) header: Header,
    /// The index is built on first use, since the first picture does not need it.
    objects: OnceLock<ObjectIndex>,
    pub(crate) shown: Shown,
}

impl Queries {
    pub fn new(
        network: Arc<IndexedNetwork>,
        source: Arc<Source>,
        georeference: Option<Georeference>,
        header: Header,
    ) -> Self {
        Self { network, source, georeference, header, objects: OnceLock::new(), shown: Shown::default() }
    }

    pub fn network(&self) -> &IndexedNetwork {
        &self.network
    }

    pub fn georeference(&self) -> Option<&Georeference> {
        self.georeference.as_ref()
    }

    pub(crate) fn objects(&self) -> &ObjectIndex {
        self.objects.get_or_init(|| ObjectIndex::new(&self.network))
    }

    /// Gives what to draw to highlight the item with a name.
    pub fn highlight(&self, name: &str) -> Option<(FeatureId, Tile)> {
        Some(roadlens_mesh::highlight_tile(&self.network, self.network.find_item(name)?))
    }
}
