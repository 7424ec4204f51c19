//! Packs patches, stripes and props into the renderer's tiles.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_geometry::sort_by_number;
use roadlens_network::{Dashes, Model, Network, Prop};
use roadlens_scene::{
    Batch, Bounds, Detail, FeatureId, Instance, Layer, Pass, Pattern, StripeVertex, Style, SurfaceVertex, Tile,
    TileSpec,
};

use crate::{Chunk, MeshPatch, models, stripe::Knot};

/// Fewer copies of a model cost less as plain triangles than as a draw call of their own.
const MIN_INSTANCES: usize = 4;
/// This limit is for one tile. Each model takes two draw calls.
const MAX_INSTANCED_MODELS: usize = 5;

pub(crate) struct Packer {
    tile: Tile,
    /// Each [`Pass`] has the indices of its triangles that are not instanced.
    indices: [Vec<u32>; Pass::ALL.len()],
    props: BTreeMap<Model, Vec<(Prop, FeatureId, Layer)>>,
}

/// Adds a patch's vertices, relative to an origin, and returns its indices.
fn add_vertices(vertices: &mut Vec<SurfaceVertex>, patch: &MeshPatch, origin: DVec3, style: Style) -> Vec<u32> {
    let mut numbers = vec![0; patch.points.len()];
    for (index, normal) in patch.normals().into_iter().enumerate() {
        let Some(normal) = normal else { continue };
        numbers[index] = vertices.len() as u32;
        let normal = (normal * 127.0).extend(0.0).to_array().map(|part| part.round() as i8);
        let position = patch.points[index] - origin;
        let chart = patch.charts.get(index).copied().unwrap_or(position.with_z(0.0));
        vertices.push(SurfaceVertex {
            position: position.as_vec3().into(),
            normal,
            chart: chart.as_vec3().into(),
            style,
        });
    }
    patch.triangles.iter().flatten().map(|corner| numbers[*corner as usize]).collect()
}

impl Packer {
    pub fn new(origin: DVec3, spec: TileSpec) -> Self {
        let tile = Tile {
            origin,
            bounds: Bounds { min: origin, max: origin },
            spec,
            is_backdrop: false,
            surface_vertices: Vec::new(),
            surface_indices: Vec::new(),
            instances: vec![Instance::identity()],
            batches: Vec::new(),
            stripe_vertices: Vec::new(),
            stripe_indices: Vec::new(),
            widest_stripe: 0.0,
        };
        Self { tile, indices: Default::default(), props: BTreeMap::new() }
    }

    /// Starts a tile at the finest detail that holds one chunk.
    pub fn with_chunk(network: &Network, origin: DVec3, chunk: Chunk) -> Self {
        let mut packer = Self::new(origin, Detail::FINEST.into());
        packer.add_chunk(network, chunk);
        packer
    }

    pub fn extend_bounds(&mut self, points: impl IntoIterator<Item = DVec3>) {
        self.tile.bounds = Bounds::around(points).map_or(self.tile.bounds, |more| more.union(self.tile.bounds));
    }

    pub fn add_chunk(&mut self, network: &Network, chunk: Chunk) {
        for patch in &chunk.patches {
            self.add_patch(patch, patch.owner.style(network, patch.material, patch.is_paint()));
        }
        for stripe in &chunk.stripes {
            self.add_stripe(&stripe.knots, stripe.dashes, stripe.owner.style(network, stripe.material, true));
        }
        for (owner, prop) in chunk.props {
            self.extend_bounds(prop.corners());
            let (feature, layer) = owner.feature_and_layer(network, models::is_paint(&prop.model));
            self.props.entry(prop.model.clone()).or_default().push((prop, feature, layer));
        }
    }

    pub fn add_patch(&mut self, patch: &MeshPatch, style: Style) {
        self.extend_bounds(patch.points.iter().copied());
        let indices = add_vertices(&mut self.tile.surface_vertices, patch, self.tile.origin, style);
        let is_paved =
            patch.pass == Pass::Solid && matches!(patch.material.pattern(), Pattern::Slabs | Pattern::Joints);
        let is_near = self.tile.spec.detail < Detail::FAR;
        self.indices[if is_paved && is_near { Pass::Paved } else { patch.pass } as usize].extend(indices);
    }

    pub fn add_stripe(&mut self, knots: &[Knot], dashes: Option<Dashes>, style: Style) {
        self.extend_bounds(knots.iter().map(|knot| knot.centre));
        let tile = &mut self.tile;
        for (index, knot) in knots.iter().enumerate() {
            let dash = dashes.map_or([0.0, 1.0], |Dashes { origin, length, period }| {
                let whole_periods = ((knots[0].s - origin) / period).floor();
                [((knot.s - origin) / period - whole_periods) as f32, (length / period) as f32]
            });
            let (right, position) = (tile.stripe_vertices.len() as u32, (knot.centre - tile.origin).as_vec3().into());
            let side = |spread: DVec3| StripeVertex { position, spread: spread.as_vec3().into(), dash, style };
            tile.widest_stripe = tile.widest_stripe.max(2.0 * knot.spread.length() as f32);
            tile.stripe_vertices.extend([-knot.spread, knot.spread].map(side));
            if index > 0 {
                tile.stripe_indices.extend([right - 2, right, right + 1, right - 2, right + 1, right - 1]);
            }
        }
    }

    fn add_batch(&mut self, pass: Pass, indices: Vec<u32>, instances: [u32; 2]) {
        let (first, end) = (self.tile.surface_indices.len(), self.tile.surface_indices.len() + indices.len());
        self.tile.surface_indices.extend(indices);
        let batch = Batch { pass: pass as u32, indices: [first as u32, end as u32], instances };
        self.tile.batches.extend((first < end).then_some(batch));
    }

    fn add_instances(&mut self, patches: &[MeshPatch], copies: &[(Prop, FeatureId, Layer)]) {
        let origin = self.tile.origin;
        let instances = copies.iter().map(|(Prop { position, rotation, size, clearance, .. }, feature, layer)| {
            Instance::new(position - origin, *rotation, *size, *clearance, Style::of_instance(*feature, *layer))
        });
        self.add_model(patches, instances);
    }

    /// Adds a model and its instances as one batch.
    pub fn add_model(&mut self, patches: &[MeshPatch], instances: impl IntoIterator<Item = Instance>) {
        let tile = &mut self.tile;
        let first = tile.instances.len() as u32;
        tile.instances.extend(instances);
        let add = |patch| add_vertices(&mut tile.surface_vertices, patch, DVec3::ZERO, Style::of_model(patch.material));
        let indices = patches.iter().flat_map(add).collect();
        self.add_batch(patches[0].pass, indices, [first, self.tile.instances.len() as u32]);
    }

    pub fn finish(mut self) -> Tile {
        let props =
            std::mem::take(&mut self.props).into_iter().map(|(model, copies)| (models::patches(&model), copies));
        let (mut many, mut few): (Vec<_>, Vec<_>) = props.partition(|(_, copies)| copies.len() >= MIN_INSTANCES);
        sort_by_number(&mut many, |(patches, copies)| {
            -((copies.len() * patches.iter().map(|patch| patch.points.len()).sum::<usize>()) as f64)
        });
        few.extend(many.drain(many.len().min(MAX_INSTANCED_MODELS)..));
        for (patches, copies) in &few {
            for (prop, feature, layer) in copies {
                for patch in models::placed(patches, prop) {
                    self.add_patch(&patch, Style::new(*feature, patch.material, *layer));
                }
            }
        }
        for (pass, indices) in Pass::ALL.into_iter().zip(std::mem::take(&mut self.indices)) {
            self.add_batch(pass, indices, [0, 1]);
        }
        many.iter().for_each(|(patches, copies)| self.add_instances(patches, copies));
        self.tile
    }
}
