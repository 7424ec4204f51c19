//! What the viewer draws, without a GPU.

use glam::{DVec2, DVec3, Vec3};
use roadlens_engine::Map;
use roadlens_geometry::Triangle;
use roadlens_mesh::Tiling;
use roadlens_scene::Tile;

/// As the viewer draws a map close up.
pub fn tiles(map: &Map) -> Vec<Tile> {
    Tiling::new(map.network(), &|_| ()).finest_tiles(map.network()).collect()
}

/// Of the triangles over a point, from the top down. Instances are left out.
pub fn heights_in<'a>(tiles: impl IntoIterator<Item = &'a Tile>, place: DVec2) -> Vec<f64> {
    let mut heights = Vec::new();
    for tile in tiles {
        let point = |index: &u32| tile.origin + Vec3::from(tile.surface_vertices[*index as usize].position).as_dvec3();
        for [from, to] in tile.batches.iter().filter(|batch| batch.instances[0] == 0).map(|batch| batch.indices) {
            let triangles = tile.surface_indices[from as usize..to as usize].as_chunks::<3>().0.iter();
            let triangles = triangles.map(|corners| Triangle(corners.each_ref().map(point)));
            let depths = triangles.filter_map(|triangle| triangle.hit(place.extend(1000.0), DVec3::NEG_Z));
            heights.extend(depths.map(|depth| 1000.0 - depth));
        }
    }
    heights.sort_by(|a, b| b.total_cmp(a));
    heights
}
