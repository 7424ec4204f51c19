//! Meshes the outlines of roads, for a picture of a map that is still being read.

use glam::DVec3;
use roadlens_scene::{Detail, Material, Style, Tile};

use crate::{MeshPatch, Owner, packer::Packer};

/// Each outline has the right and the left edge of a road. Returns `None` if there is no road.
pub fn preview_tile(outlines: &[Vec<[DVec3; 2]>]) -> Option<Tile> {
    let mut patch = MeshPatch::new(Owner::Scenery, Material::Asphalt);
    for rows in outlines.iter().filter(|rows| rows.as_flattened().iter().all(|point| point.is_finite())) {
        rows.iter().enumerate().for_each(|(index, row)| patch.add_row(row, index > 0));
    }
    let mut packer = Packer::new(patch.points[patch.triangles.first()?[0] as usize], Detail::FAR.into());
    packer.add_patch(&patch, Style::plain(patch.material));
    // The tile is marked as finest, so that the view asks for no other.
    Some(Tile { spec: Detail::FINEST.into(), ..packer.finish() })
}
