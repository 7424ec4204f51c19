//! The only file of these tests that uses the engine.

use glam::{DVec2, DVec3};
use roadlens_engine::Map;
use roadlens_mesh::Tiling;
use roadlens_render::{DrawOptions, Drawable, Group, Scene, Shape, Tint};
use roadlens_scene::Ray;

use super::{
    gpu::{draw, renderer, upload},
    picture::Picture,
};

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/maps/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// What a ray meets on a map.
pub struct Picked {
    pub name: String,
    pub position: DVec3,
    /// Only a lane has these two.
    pub s_and_t: Option<DVec2>,
    pub junction: Option<String>,
}

/// Open maps and their scene. Each map's group has the map's index as its key.
pub struct Maps {
    pub scene: Scene<u32>,
    maps: Vec<(Map, Tiling)>,
}

impl Maps {
    /// Opens OpenDRIVE texts, and uploads their first tiles.
    pub fn open(texts: &[&str]) -> Self {
        let (mut scene, mut maps) = (Scene::new(0.0), Vec::new());
        for (key, text) in (0..).zip(texts) {
            let map = roadlens_testing::open(text);
            let mut tiling = Tiling::new(map.network(), &|_| ());
            let mut group = Group::new(renderer(), tiling.regions().to_vec());
            tiling.first_tiles(map.network(), &|_| (), |tile| group.tiles.push_first(upload(&tile)));
            scene.groups.insert(key, group);
            scene.ground = tiling.ground();
            maps.push((map, tiling));
        }
        Self { scene, maps }
    }

    pub fn of_fixture(name: &str) -> Self {
        Self::open(&[&fixture(name)])
    }

    /// Meshes every tile that the picture needs, and draws it.
    pub fn picture(&mut self, options: &DrawOptions) -> Picture {
        while let Some(request) = self.scene.wanted_tiles(&options.camera, options.size[1]).into_iter().next() {
            let (key, region) = (*request.group, request.region);
            let (map, tiling) = &self.maps[key as usize];
            let tile = tiling.tile(map.network(), region, request.spec).unwrap();
            self.scene.groups[&key].tiles.add(region, upload(&tile));
        }
        draw(&self.scene, options)
    }

    /// Highlights an item of a map, in place of any drawable of that map with the same key.
    pub fn highlight(&mut self, map: u32, key: u32, name: &str, tint: Tint) {
        let (feature, tile) = self.maps[map as usize].0.highlight(name).unwrap();
        let shape = Shape::Highlight { tile: upload(&tile), feature, tint };
        self.scene.groups[&map].drawables.insert(key, Drawable::annotation(shape));
    }

    /// Picks on the first map.
    pub fn pick(&self, ray: Ray) -> Picked {
        let found = self.maps[0].0.pick(ray).expect("the ray meets the map");
        let s_and_t = found.lane.as_ref().map(|lane| DVec2::new(lane.s, lane.t));
        let junction = found.lane.and_then(|lane| lane.junction);
        Picked { name: found.id, position: found.position.into(), s_and_t, junction }
    }
}
