//! A baked map gives the answers of the map that it was made from, and fetches little for each.

use std::{
    collections::BTreeMap,
    fs,
    io::Read,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, Mutex},
};

use glam::DVec3;
use roadlens_baked::{BakedFolder, BakedMap};
use roadlens_engine::{Map, MapSnapshot};
use roadlens_export::ExportFormat;
use roadlens_mesh::Tiling;
use roadlens_network::{Item, decode_snapshot, encode_snapshot};
use roadlens_query::{ColourBy, Queries};
use roadlens_scene::{Detail, Layer, Layers, Ray, Tile, TileBytes, TileSpec};
use roadlens_testing::{
    FORK, SAMPLE_TOWN, assert_near, exported, open,
    xodr::{document, driving, section},
};
use serde_json::{Value, json};

use crate::tiled;

#[derive(Default)]
struct Folder {
    files: BTreeMap<String, Vec<u8>>,
    fetched: Mutex<Vec<String>>,
}

impl BakedFolder for Folder {
    fn fetch(&self, path: &str) -> Vec<u8> {
        self.fetched.lock().unwrap().push(path.into());
        self.files[path].clone()
    }

    fn reject(&self, path: &str) -> ! {
        panic!("{path} is damaged")
    }
}

impl Folder {
    fn baked(map: &Map) -> Self {
        let files = Mutex::new(BTreeMap::new());
        map.bake("map", &|path, bytes| Ok(_ = files.lock().unwrap().insert(path.to_owned(), bytes.to_vec()))).unwrap();
        Self { files: files.into_inner().unwrap(), ..Self::default() }
    }

    fn unpacked(&self, path: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        flate2::read::ZlibDecoder::new(&self.files[path][..]).read_to_end(&mut bytes).unwrap();
        bytes
    }
}

fn down(point: DVec3) -> Ray {
    Ray::from_eye(point + DVec3::new(3.0, 2.0, 60.0), -DVec3::new(3.0, 2.0, 60.0).normalize())
}

fn answers(map: &Queries) -> Vec<Value> {
    let network = map.network();
    let items = (network.lane_ids().map(Item::Lane).chain(network.road_ids().map(Item::Road)))
        .chain(network.junction_ids().map(Item::Junction).chain(network.signal_ids().map(Item::Signal)))
        .chain(network.object_ids().map(Item::Object).chain(network.marking_ids().map(Item::Marking)));
    let first = &network.lanes[0].name;
    let about = |item: Item| {
        let (name, at, span) = (network.item_name(item), network.position(item), network.details(item).span);
        let (route, highlight) = (map.route(first, &name).ok(), map.highlight(&name).unwrap().1.to_bytes().len());
        json!([
            map.inspect(&name),
            map.pick(down(at)),
            map.locate(at.x, at.y, None),
            route,
            highlight,
            map.excerpt(span.start, [0, 0])
        ])
    };
    let searches = ["1", "stop", "junction 100", "10 20", "9000 9000", "50 -300"].map(|text| json!(map.search(text)));
    items.step_by(3).map(about).chain(searches).chain([json!(map.colouring(ColourBy::Road, None).1)]).collect()
}

#[test]
fn every_answer_is_that_of_the_map_itself() {
    for text in [SAMPLE_TOWN, FORK] {
        let map = open(text);
        let baked = BakedMap::open(Arc::new(Folder::baked(&map)));
        answers(&baked.queries).into_iter().zip(answers(&map)).for_each(|(baked, own)| assert_eq!(baked, own));
        let (name, georeference) = (baked.name, map.georeference().cloned());
        let snapshot = MapSnapshot {
            network: baked.network,
            name,
            georeference,
            ros_georeference: None,
            is_frame_arbitrary: false,
        };
        let (sent, mut graph) = (encode_snapshot(&snapshot).unwrap(), Vec::new());
        let received: MapSnapshot = decode_snapshot(&sent).unwrap();
        received.export(ExportFormat::LaneGraph, &Default::default(), &mut graph).unwrap();
        assert!(graph == exported(&map, ExportFormat::LaneGraph).as_bytes());
    }
}

#[test]
fn baked_tiles_and_guides_are_those_of_the_map_itself() {
    let map = open(SAMPLE_TOWN);
    let (folder, tiling) = (Arc::new(Folder::baked(&map)), Tiling::new(map.network(), &|_| ()));
    let baked = BakedMap::open(folder.clone());
    for (index, region) in tiling.regions().iter().enumerate() {
        let own = tiling.tile(map.network(), index, region.finest.into()).unwrap();
        let stored = folder.unpacked(&format!("tiles/{index}.bin"));
        let plain = Tile::plain_bytes(&stored).unwrap();
        assert!(own.spec.detail >= Detail::FAR || *plain == own.to_bytes());
        let positions = TileBytes::new(&plain).unwrap().surfaces[0].chunks(32);
        for (stored, own_vertex) in positions.zip(&own.surface_vertices) {
            let x = f32::from_le_bytes(stored[..4].try_into().unwrap());
            assert_near(x.into(), own_vertex.position[0].into(), own.spec.detail.tolerance() / 128.0);
        }
        let spec = TileSpec { detail: region.finest, guides: Layers::NONE.with(Layer::LaneCentres, true) };
        let guided = [(baked.tiling.get(), &**baked.network), (&tiling, map.network())];
        let [baked, own] = guided.map(|(tiling, network)| tiling.tile(network, index, spec).unwrap().to_bytes());
        assert!(baked == own);
    }
}

#[test]
fn a_pick_a_search_and_a_route_fetch_a_small_part_of_a_large_map() {
    let folder = Arc::new(Folder::baked(&open(tiled::roads(24_000_000))));
    let map = BakedMap::open(folder.clone()).queries;
    let found = map.pick(down(DVec3::new(70.0, 20.0 * 5000.0 - 2.0, 0.0))).unwrap();
    assert_eq!((&*found.id, found.line, &found.links[1].1[..]), ("5000/0/-1", 5003, &["signal:5000".to_owned()][..]));
    map.highlight(&found.id).unwrap();
    assert_eq!(map.search("road 5000").candidates[0].title, "road:5000");
    assert_eq!(map.route("5000/0/-1", "5000/0/-2").unwrap().length, Some(110.0));
    let shards = folder.files.keys().filter(|path| !path.starts_with("tiles/")).count();
    let fetched = folder.fetched.lock().unwrap();
    assert!(fetched.len() < 20 && shards > 150, "{fetched:?} of {shards}");
}

#[test]
fn a_damaged_shard_is_named_and_gives_no_answer() {
    let map = open(FORK);
    let whole = Arc::new(Folder::baked(&map));
    answers(&BakedMap::open(whole.clone()).queries);
    for path in whole.fetched.lock().unwrap().iter() {
        let damages: [fn(&mut Vec<u8>); 3] = [
            |bytes| bytes.truncate(bytes.len() - 3),
            |bytes| *bytes.iter_mut().nth_back(5).unwrap() ^= 4,
            |bytes| *bytes = b"<html>".into(),
        ];
        for damage in damages {
            let mut files = whole.files.clone();
            damage(files.get_mut(path).unwrap());
            let ask = || answers(&BakedMap::open(Arc::new(Folder { files, ..Folder::default() })).queries);
            match catch_unwind(AssertUnwindSafe(ask)) {
                Err(cause) => assert_eq!(cause.downcast_ref(), Some(&format!("{path} is damaged"))),
                // The bit may have been padding.
                Ok(found) => assert!(found == answers(&map), "{path}"),
            }
        }
    }
}

struct OnDisk(std::path::PathBuf);

impl BakedFolder for OnDisk {
    fn fetch(&self, path: &str) -> Vec<u8> {
        fs::read(self.0.join(path)).unwrap()
    }

    fn reject(&self, path: &str) -> ! {
        panic!("{path} of a stored version cannot be read; give the format a new version, and keep reading this one")
    }
}

#[test]
fn version_1_opens_whole() {
    for (name, text) in [("crossroads", include_str!("../../../../tests/maps/crossroads.xodr")), ("fork", FORK)] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/baked/1").join(name);
        let manifest: Value = serde_json::from_slice(&fs::read(root.join("roadlens.json")).unwrap()).unwrap();
        let baked = BakedMap::open(Arc::new(OnDisk(root.join(manifest["folder"].as_str().unwrap()))));
        assert_eq!(baked.queries.source().text(), text);
        assert!(baked.tiling.get().tile(&baked.network, 0, Detail::FINEST.into()).is_some());
        let (map, network) = (open(text), &baked.network);
        assert_eq!(answers(&baked.queries).len(), answers(&map).len());
        for (id, lane) in network.lane_ids().zip(map.network().lanes.iter()) {
            assert_eq!(
                (&network[id].name, &network[id].links, network[id].users()),
                (&lane.name, &lane.links, lane.users())
            );
            assert_near(network.position(Item::Lane(id)).distance(map.network().position(Item::Lane(id))), 0.0, 1e-6);
        }
    }
}

#[test]
fn the_sections_of_a_long_road_share_its_reference_line() {
    let geometry = |s: u32| format!("<geometry s='{s}' x='{s}' y='0' hdg='0' length='1'><line/></geometry>");
    let plan: String = (0..3000).map(geometry).collect();
    let lanes: String = (0..200).map(|index| section(f64::from(15 * index), "", &driving(-1, ""))).collect();
    let text =
        document(&format!("<road id='1' length='3000'><planView>{plan}</planView><lanes>{lanes}</lanes></road>"));
    let folder = Folder::baked(&open(&text));
    let shards = folder.files.keys().filter(|path| path.starts_with("network/"));
    assert!(shards.map(|path| folder.unpacked(path).len()).sum::<usize>() < 4 * text.len());
}
