use roadlens_network::Prop;

use crate::{MeshPatch, Owner, Stripe, models};

/// Exported paint lies this far above the road, where the viewer uses a depth bias.
const LIFT: f64 = 0.005;

/// The mesh of one section, junction or map object.
#[derive(Debug, Default)]
pub struct Chunk {
    pub(crate) patches: Vec<MeshPatch>,
    pub(crate) stripes: Vec<Stripe>,
    pub(crate) props: Vec<(Owner, Prop)>,
}

impl Chunk {
    /// Returns the whole chunk as triangles, with paint a little above the road.
    pub fn into_patches(self) -> impl Iterator<Item = MeshPatch> {
        self.into_flush_patches().map(|mut patch| {
            if patch.is_paint() {
                patch.points.iter_mut().for_each(|point| point.z += LIFT);
            }
            patch
        })
    }

    /// Returns the whole chunk as triangles, with paint level with the road.
    pub(crate) fn into_flush_patches(self) -> impl Iterator<Item = MeshPatch> {
        let props = self.props.into_iter().flat_map(|(owner, prop)| {
            models::placed(&models::patches(&prop.model), &prop)
                .into_iter()
                .map(move |patch| MeshPatch { owner, ..patch })
        });
        let stripes = self.stripes.into_iter().flat_map(|stripe| stripe.patches().collect::<Vec<_>>());
        self.patches.into_iter().chain(props).chain(stripes)
    }
}
