/// A part of the picture that can be shown or hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Layer {
    Lanes,
    Markings,
    Junctions,
    Objects,
    Signals,
    Grid,
    JunctionOutlines,
    ReferenceLines,
    LaneCentres,
    Links,
    /// The wireframe has a dot on every sample point.
    Wireframe,
    /// This layer draws lanes one by one, in junctions and from afar. It is needed to colour or hide single lanes.
    #[cfg_attr(feature = "typescript", ts(skip))]
    JunctionLanes,
    /// Slopes, decks and piers are shown whenever the lanes are.
    #[cfg_attr(feature = "typescript", ts(skip))]
    Earthworks,
    #[cfg_attr(feature = "typescript", ts(skip))]
    Always,
}

impl Layer {
    /// The layers that the user chooses from, with their names in TypeScript.
    pub const NAMED: [(&str, Self); 11] = [
        ("lanes", Self::Lanes),
        ("markings", Self::Markings),
        ("junctions", Self::Junctions),
        ("objects", Self::Objects),
        ("signals", Self::Signals),
        ("grid", Self::Grid),
        ("junctionOutlines", Self::JunctionOutlines),
        ("referenceLines", Self::ReferenceLines),
        ("laneCentres", Self::LaneCentres),
        ("links", Self::Links),
        ("wireframe", Self::Wireframe),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(own, _)| *own == name).map(|(_, layer)| *layer)
    }
}

/// A set of layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers(pub u16);

impl Layers {
    pub const NONE: Self = Self(0);
    /// The layers that are shown by default.
    pub const USUAL: Self = Self((2 << Layer::Grid as u16) - 1);
    /// A tile holds these layers only if they were requested.
    const GUIDES: Self = Self((2 << Layer::JunctionLanes as u16) - 1 - Self::USUAL.0);

    pub fn has(self, layer: Layer) -> bool {
        self.0 & 1 << layer as u16 != 0
    }

    pub fn with(self, layer: Layer, is_in: bool) -> Self {
        Self(self.0 & !(1 << layer as u16) | u16::from(is_in) << layer as u16)
    }

    pub(crate) fn has_all(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    pub fn guides(self) -> Self {
        Self(self.0 & Self::GUIDES.0)
    }
}

impl FromIterator<Layer> for Layers {
    fn from_iter<I: IntoIterator<Item = Layer>>(layers: I) -> Self {
        layers.into_iter().fold(Self::NONE, |all, layer| all.with(layer, true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_can_be_taken_out_and_put_back() {
        let without = Layers::USUAL.with(Layer::Grid, false);
        assert!(!without.has(Layer::Grid));
        assert_eq!(without.with(Layer::Grid, true), Layers::USUAL);
    }
}
