//! Times one query in process, for `scripts/benchmark/queries.py`. Prints seconds.

use std::{error::Error, hint::black_box, time::Instant};

use roadlens_engine::Map;
use roadlens_mesh::{Tiling, lane_tiles};
use roadlens_scene::Tile;

/// The allocator that the command uses.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUTE_RUNS: u32 = 20;

fn open(path: &str) -> Result<Map, Box<dyn Error>> {
    Ok(roadlens_cli::files::open(path.as_ref(), None)?)
}

/// Reading the file, linking its lanes, and all that the first route needs.
fn load(path: &str) -> Result<f64, Box<dyn Error>> {
    let start = Instant::now();
    let map = open(path)?;
    let first = &map.network().lanes.iter().next().ok_or("the map has no lanes")?.name;
    black_box(map.route(first, first)?);
    Ok(start.elapsed().as_secs_f64())
}

/// Reading the file, and making tiles of it.
fn mesh(path: &str, tiles: impl Fn(&Map) -> Vec<Tile>) -> Result<f64, Box<dyn Error>> {
    let start = Instant::now();
    let map = open(path)?;
    let _tiles = black_box(tiles(&map));
    Ok(start.elapsed().as_secs_f64())
}

/// The mean over a point on every lane, in a scattered order.
fn locate(map: &Map) -> f64 {
    let network = map.network();
    let mut points: Vec<_> =
        network.lane_ids().map(|lane| network.measure(lane, network[lane].middle(), 0.3).position).collect();
    points.sort_by_key(|point| point.x.to_bits().reverse_bits());
    black_box(map.locate(0.0, 0.0, None));
    let start = Instant::now();
    for point in &points {
        black_box(map.locate(point.x, point.y, Some(point.z)));
    }
    start.elapsed().as_secs_f64() / points.len() as f64
}

fn route(map: &Map, from: &str, to: &str) -> Result<f64, Box<dyn Error>> {
    map.route(from, to)?.lanes.ok_or("there is no route")?;
    let start = Instant::now();
    for _ in 0..ROUTE_RUNS {
        black_box(map.route(from, to)?);
    }
    Ok((start.elapsed() / ROUTE_RUNS).as_secs_f64())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let seconds = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["load", path] => load(path)?,
        ["lanes", path] => mesh(path, |map| lane_tiles(map.network()).collect())?,
        ["scene", path] => mesh(path, |map| Tiling::new(map.network(), &|_| ()).finest_tiles(map.network()).collect())?,
        ["locate", path] => locate(&open(path)?),
        ["route", path, from, to] => route(&open(path)?, from, to)?,
        _ => return Err("usage: time_queries load|lanes|scene|locate MAP | route MAP FROM TO".into()),
    };
    println!("{seconds}");
    Ok(())
}
