use bytemuck::{Pod, Zeroable};

use crate::{Layer, Material};

/// An item's row in the tables of colour and visibility. Row 0 means no item, and the lanes follow it in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FeatureId(pub u32);

impl FeatureId {
    /// A [`Style`] has room for this many features.
    const COUNT: usize = 1 << 22;

    /// An item past the last row is drawn, but cannot be tinted or hidden.
    pub fn at(row: usize) -> Self {
        Self(if row < Self::COUNT { row as u32 } else { 0 })
    }
}

/// A vertex's feature, material and layer, in 22, 6 and 4 bits. An instance's style is or-ed into its model's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Style(u32);

const _: () = assert!(Material::ALL.len() <= Style::MATERIALS);

impl Style {
    pub const MATERIALS: usize = 64;

    pub fn new(feature: FeatureId, material: Material, layer: Layer) -> Self {
        Self(Self::of_instance(feature, layer).0 | Self::of_model(material).0)
    }

    pub fn plain(material: Material) -> Self {
        Self::new(FeatureId::default(), material, Layer::Always)
    }

    pub fn of_model(material: Material) -> Self {
        Self((material as u32) << 4)
    }

    pub fn of_instance(feature: FeatureId, layer: Layer) -> Self {
        Self(feature.0 << 10 | layer as u32)
    }

    pub fn feature(self) -> FeatureId {
        FeatureId(self.0 >> 10)
    }

    pub fn material(self) -> Material {
        Material::ALL[(self.0 >> 4) as usize % Self::MATERIALS]
    }

    pub fn is_in(self, layer: Layer) -> bool {
        self.0 & 15 == layer as u32
    }

    /// Returns the style of a model's vertex in an instance.
    pub(crate) fn in_instance(self, instance: Self) -> Self {
        let has_material = self.material() as u32 != 0;
        Self(self.0 | if has_material { instance.0 & !(63 << 4) } else { instance.0 })
    }
}

/// A feature's byte in the table of visibility. The shader has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Shown,
    Hidden,
    /// The lane is drawn by itself, because its junction's surface is hidden.
    Apart,
}

/// A colour for every stretch of every lane.
pub struct LaneColours {
    /// The length of a stretch, in s.
    pub step: f32,
    /// Each lane has at least one colour, as 0xRRGGBB, in order of s.
    pub lanes: Vec<Vec<u32>>,
}

impl LaneColours {
    /// Packs the table for the shader: the step, where each lane's colours start, where the last end, and the colours.
    pub fn to_words(&self) -> Vec<u32> {
        let mut words = vec![self.step.to_bits(), self.lanes.len() as u32 + 2];
        for lane in &self.lanes {
            words.push(words[words.len() - 1] + lane.len() as u32);
        }
        words.extend(self.lanes.iter().flatten());
        words
    }
}
