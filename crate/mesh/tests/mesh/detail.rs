//! Levels of detail, and the tiles that a view is given.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};
use roadlens_engine::Map;
use roadlens_mesh::Tiling;
use roadlens_scene::{Batch, CachedTile, Camera, Detail, Layers, Tile, TileCache, TileQuery};
use roadlens_testing::{osm::Osm, picture::*, xodr::*};

const FAR_TOLERANCES: [f64; 5] = [0.16, 0.32, 0.64, 1.28, 2.56];
const RADIUS: f64 = 40.0;
const BLOCK: f64 = 100.0;

fn at_tolerance(map: &Map, tolerance: f64) -> Vec<Tile> {
    let tiling = Tiling::new(map.network(), &|_| ());
    let smallest = (0..tiling.regions().len()).filter(|index| tiling.regions()[*index].parts.is_empty());
    smallest.filter_map(|index| tiling.tile(map.network(), index, Detail::within(tolerance).into())).collect()
}

/// The triangles include those of every instance.
fn triangles<'a>(tiles: impl IntoIterator<Item = &'a Tile>) -> u32 {
    let of_batch = |Batch { indices, instances, .. }: &Batch| (indices[1] - indices[0]) * (instances[1] - instances[0]);
    let indices = |tile: &Tile| tile.batches.iter().map(of_batch).sum::<u32>() + tile.stripe_indices.len() as u32;
    tiles.into_iter().map(indices).sum::<u32>() / 3
}

/// Asserts that there is a ring 8 m wide about `centre`, with nothing else near it.
#[track_caller]
fn assert_ring(tiles: &[Tile], centre: DVec2, tolerance: f64) {
    for direction in (0..200).map(|step| DVec2::from_angle(0.01 + TAU * f64::from(step) / 200.0)) {
        let offsets = [-4.0 - tolerance, tolerance - 4.0, 0.013, 4.0 - tolerance, 4.0 + tolerance];
        let covered = offsets.map(|offset| !heights_in(tiles, centre + direction * (RADIUS + offset)).is_empty());
        assert_eq!(covered, [false, true, true, true, false], "toward {direction}, within {tolerance}");
    }
}

fn ring(id: &str, centre: DVec2) -> Road {
    Road::new(id).from(centre.x, centre.y - RADIUS, 0.0).arc(RADIUS.recip(), TAU * RADIUS)
}

#[test]
fn a_far_tile_keeps_within_its_tolerance() {
    let map = ring("1", DVec2::ZERO).map();
    for tolerance in FAR_TOLERANCES {
        assert_ring(&at_tolerance(&map, tolerance), DVec2::ZERO, tolerance);
    }
}

#[test]
fn lanelets_are_thinned_out_from_afar_and_leave_no_crack() {
    let circle = |radius: f64, count: u32| -> Vec<_> {
        (0..=count).map(|step| (DVec2::from_angle(TAU * f64::from(step) / f64::from(count)) * radius).into()).collect()
    };
    let osm =
        Osm::default().way(1, &circle(44.0, 500), "").way(2, &circle(40.0, 333), "").way(3, &circle(36.0, 410), "");
    let map = osm.lanelet("10", "right=1 left=2", "").lanelet("11", "right=2 left=3", "").map();
    for tolerance in FAR_TOLERANCES {
        let far = at_tolerance(&map, tolerance);
        assert_ring(&far, DVec2::ZERO, tolerance);
        assert!(triangles(&far) * 4 < triangles(&tiles(&map)));
    }
}

#[test]
fn a_far_junction_covers_its_lanes_and_leaves_its_island_open() {
    let corners = [(0.0, 0.0), (40.0, 0.0), (40.0, 40.0), (0.0, 40.0)].into_iter().zip(0..);
    let side = |((x, y), turns): ((f64, f64), i32)| {
        let road = Road::new(&turns.to_string()).attributes("junction='9'");
        road.from(x, y, FRAC_PI_2 * f64::from(turns)).shape("<line/>", 40.0).xml()
    };
    let map = map(&[corners.map(side).collect(), "<junction id='9'/>".into()]);
    for tolerance in FAR_TOLERANCES {
        let far = at_tolerance(&map, tolerance);
        let offsets = [-4.0 - tolerance, tolerance - 4.0, 4.0 - tolerance, 4.0 + tolerance, 20.3];
        let layers = offsets.map(|y| heights_in(&far, DVec2::new(20.7, y)).len());
        assert_eq!(layers, [0, 1, 1, 0, 0], "within {tolerance}");
    }
}

/// Builds a square of rings, with painted edges and many kinds of furniture.
fn city(side: u32) -> Map {
    let lanes = [1, -1].map(|id| driving(id, "<roadMark sOffset='0' type='solid' width='0.12'/>"));
    let kinds = ["tree", "pole", "streetLamp", "vegetation", "guidePost", "obstacle"].iter().enumerate();
    let row = |(place, kind)| {
        format!(
            "<object id='{place}' type='{kind}' s='0' t='20' radius='1' height='3'><repeat s='{place}' length='200' distance='20'/></object>"
        )
    };
    let objects: String = kinds.map(row).collect();
    let block = |index: u32| {
        let centre = DVec2::new((index % side).into(), (index / side).into()) * BLOCK;
        ring(&index.to_string(), centre).lanes(&section(0.0, &lanes[0], &lanes[1])).objects(&objects).xml()
    };
    map(&(0..side * side).map(block).collect::<Vec<_>>())
}

struct Viewer {
    map: Map,
    tiling: Tiling,
    tile_cache: TileCache<Tile>,
}

impl Viewer {
    fn new(map: Map) -> Self {
        let mut tiling = Tiling::new(map.network(), &|_| ());
        let mut tile_cache = TileCache::new(tiling.regions().to_vec());
        tiling.first_tiles(map.network(), &|_| (), |tile| tile_cache.push_first(tile));
        Self { map, tiling, tile_cache }
    }

    /// Returns what the view shows once it has every tile that it needs.
    fn shown(&mut self, demand: &TileQuery) -> Vec<&Tile> {
        while let Some(&(region, spec)) = self.tile_cache.choose(demand).lacking.first() {
            self.tile_cache.start_frame();
            self.tile_cache.add(region, self.tiling.tile(self.map.network(), region, spec).unwrap());
        }
        self.tile_cache.choose(demand).shown
    }
}

fn view(target: DVec2, distance: f64, heading: f64, tilt: f64) -> TileQuery {
    let camera = Camera {
        target: target.extend(0.0),
        distance,
        heading,
        tilt,
        viewport: DVec2::new(1280.0, 720.0),
        ..Camera::default()
    };
    TileQuery { camera, guides: Layers::NONE, error: Detail::USUAL_PIXELS / 720.0 }
}

#[test]
fn close_up_a_city_is_within_a_centimetre_and_drawn_once() {
    let (mut viewer, centre) = (Viewer::new(city(24)), DVec2::new(7.0, 11.0) * BLOCK);
    let shown = viewer.shown(&view(centre + DVec2::X * RADIUS, 30.0, 0.0, 0.8));
    let shown: Vec<_> = shown.into_iter().cloned().collect();
    assert_ring(&shown, centre, 0.01);
    assert_eq!(heights_in(&shown, centre + DVec2::new(RADIUS + 1.0, 0.3)), [0.0]);
}

/// Both cities reach past the 2 km at which their trees are left out.
#[test]
fn a_street_costs_about_the_same_in_a_city_four_times_as_large() {
    let cost = |side| triangles(Viewer::new(city(side)).shown(&view(DVec2::X * RADIUS, 20.0, 0.8, 1.3)));
    let (small, large) = (cost(48), cost(96));
    assert!(2 * large < 3 * small, "{small} and {large}");
}

#[test]
fn no_view_takes_over_300_draw_calls_even_at_the_finest_setting() {
    let mut viewer = Viewer::new(city(24));
    for (distance, tilt, error) in [(5000.0, 0.0, 0.0), (20.0, 1.5, 0.0), (500.0, 1.5, 1e-4), (900.0, 0.7, 1e-4)] {
        let demand = TileQuery { error, ..view(DVec2::splat(600.0), distance, 0.8, tilt) };
        let shown = viewer.shown(&demand);
        assert!(shown.iter().map(|tile| tile.draw_calls()).sum::<usize>() <= 280);
        assert_eq!(heights_in(shown, DVec2::new(600.0 + RADIUS + 1.0, 600.3)).len(), 1);
    }
}

#[test]
fn turning_round_brings_no_coarse_tile_back() {
    let (mut viewer, place) = (Viewer::new(city(24)), DVec2::new(1100.0 + RADIUS, 1100.0));
    viewer.shown(&view(place, 20.0, 0.0, 1.3));
    for heading in [1.5, 3.0, 4.5] {
        let shown = viewer.tile_cache.choose(&view(place, 20.0, heading, 1.3)).shown;
        let mut under = shown.iter().filter(|tile| tile.bounds.distance_to(DVec3::from((place, 0.0))) == 0.0);
        assert!(under.any(|tile| tile.spec.detail == Detail::FINEST));
    }
}
