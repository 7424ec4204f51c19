use roadlens_engine::{Sketch, Tiling};
use roadlens_network::Network;
use serde_json::json;

use crate::support::{xodr::*, *};

fn first_tiles(network: &Network) -> Vec<Vec<u8>> {
    let mut tiles = Vec::new();
    Tiling::new(network, &|_| ()).first_tiles(network, &|_| (), |tile| tiles.push(tile.to_bytes()));
    tiles
}

#[test]
fn a_sketch_is_the_open_maps_first_picture() {
    let marked = format!("\u{feff}{SAMPLE_TOWN}");
    for (text, sketch) in [
        (SAMPLE_TOWN, Sketch::opendrive(SAMPLE_TOWN.into())),
        (&marked, Sketch::opendrive(marked.clone().into())),
        (FORK, Sketch::lanelet2(FORK.into())),
    ] {
        let (sketch, map) = (sketch.unwrap(), open(text));
        assert_eq!(json!(sketch.info), json!(map.info()));
        assert!(first_tiles(&sketch.network) == first_tiles(map.network()));
    }
}

#[test]
fn there_is_no_sketch_of_what_needs_tables_or_the_other_reader() {
    let text = Road::new("1").document();
    assert!(Sketch::opendrive(text.clone().into()).is_some());
    for bytes in [text.replacen("/>", "><geoReference>EPSG:32654</geoReference></header>", 1).into(), FORK.into()] {
        assert!(Sketch::opendrive(bytes).is_none());
    }
    assert!(Sketch::lanelet2(text.into()).is_none());
}
