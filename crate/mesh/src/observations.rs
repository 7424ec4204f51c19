//! Meshes what an external vehicle reports about itself and its surroundings.

use glam::DVec3;
use roadlens_scene::{Detail, Instance, Material, Placement, Style, Tile};

use crate::{Chunk, MeshPatch, Owner, line_builder::LineBuilder, models::car, packer::Packer};

const PATH_WIDTH: f64 = 0.7;

fn model_tile(patches: &[MeshPatch], Placement { position, rotation }: Placement, material: Material) -> Tile {
    let mut packer = Packer::new(position, Detail::FINEST.into());
    packer.add_model(patches, [Instance::new(DVec3::ZERO, rotation, DVec3::ONE, 0.0, Style::plain(material))]);
    packer.finish()
}

/// The placement is that of the ground under the car's middle.
pub fn car_tile(placement: Placement) -> Tile {
    model_tile(&car::car(), placement, Material::Violet)
}

/// Each line has its points, its width and its material. Gives nothing if none has a length.
pub fn lines_tile(lines: &[(Vec<DVec3>, f64, Material)]) -> Option<Tile> {
    let mut chunk = Chunk::default();
    for (points, width, material) in lines {
        LineBuilder { chunk: &mut chunk, owner: Owner::Scenery }.line(points, *width, *material);
    }
    let mut packer = Packer::new(chunk.stripes.first()?.knots.first()?.centre, Detail::FINEST.into());
    chunk.stripes.iter().for_each(|stripe| packer.add_stripe(&stripe.knots, None, Style::plain(stripe.material)));
    Some(packer.finish())
}

pub fn path_tile(points: Vec<DVec3>) -> Option<Tile> {
    lines_tile(&[(points, PATH_WIDTH, Material::Violet)])
}

/// Each prism is given by the rings of its floor and its top. There is at least one prism.
pub fn prisms_tile(origin: DVec3, prisms: &[([Vec<DVec3>; 2], Material)]) -> Tile {
    let faces = |([floor, top], material): &([Vec<DVec3>; 2], Material)| {
        let mut patch = MeshPatch::new(Owner::Scenery, *material);
        patch.add_face(top);
        for (from, to) in (0..floor.len()).map(|from| (from, (from + 1) % floor.len())) {
            patch.add_face(&[floor[from], floor[to], top[to], top[from]]);
        }
        patch.points.iter_mut().for_each(|point| *point -= origin);
        patch
    };
    let patches: Vec<_> = prisms.iter().map(faces).collect();
    model_tile(&patches, Placement::at(origin), Material::White)
}
