use std::sync::{Arc, OnceLock};

use roadlens_format::Header;
use roadlens_geo::Georeference;
use roadlens_mesh::ObjectIndex;
use roadlens_network::{Deferred, IndexedNetwork};
use roadlens_scene::{Bounds, FeatureId, Layers, Presence, Tile};
use roadlens_source::Source;
use serde::{Deserialize, Serialize};

use crate::name_list::{StoredName, stored_names};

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
    extent: OnceLock<Option<Extent>>,
    /// Only a baked map has this list. Any other is searched in its network.
    pub(crate) names: Option<Deferred<Vec<StoredName>>>,
    pub(crate) shown: Shown,
}

/// Where the roads lie, roughly.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub bounds: Bounds,
    pub base_height: f64,
}

/// The indexes that a baked map stores, since building them takes all of the network.
#[derive(Serialize, Deserialize)]
pub struct QueryIndexes {
    objects: ObjectIndex,
    extent: Option<Extent>,
    names: Deferred<Vec<StoredName>>,
    has_facts_in_attributes: bool,
}

impl Queries {
    pub fn new(
        network: Arc<IndexedNetwork>,
        source: Arc<Source>,
        georeference: Option<Georeference>,
        header: Header,
    ) -> Self {
        Self {
            network,
            source,
            georeference,
            header,
            objects: OnceLock::new(),
            extent: OnceLock::new(),
            names: None,
            shown: Shown::default(),
        }
    }

    pub fn indexes(&self) -> QueryIndexes {
        QueryIndexes {
            objects: ObjectIndex::new(&self.network),
            extent: self.extent(),
            names: Deferred::new(stored_names(&self.network)),
            has_facts_in_attributes: self.header.has_facts_in_attributes,
        }
    }

    /// The [`Self::summary`] of such a map has no header.
    pub fn with_indexes(
        network: Arc<IndexedNetwork>,
        source: Arc<Source>,
        georeference: Option<Georeference>,
        QueryIndexes { objects, extent, names, has_facts_in_attributes }: QueryIndexes,
    ) -> Self {
        let plain = Self::new(network, source, georeference, Header { has_facts_in_attributes, ..Header::default() });
        Self { objects: objects.into(), extent: extent.into(), names: Some(names), ..plain }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// A map without lanes has none.
    pub(crate) fn extent(&self) -> Option<Extent> {
        let bounds = || Bounds::around(self.network.landmarks());
        *self.extent.get_or_init(|| Some(Extent { bounds: bounds()?, base_height: self.network.base_height() }))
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
