//! A map in another thread or module gives the same answers.

use std::thread;

use roadlens_engine::{Map, MapSnapshot};
use roadlens_export::{ExportFormat, ExportOptions};
use roadlens_network::{IndexedNetwork, Item, read_snapshot, write_snapshot};
use roadlens_testing::{FORK, SAMPLE_TOWN, open, stored::FakeFile};

const EVERY_RECORD: &str = include_str!("../../../tools/fuzz/seeds/opendrive/every-record.xodr");

fn bytes_of(map: &Map) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_snapshot(map.snapshot(), &mut bytes).unwrap();
    bytes
}

#[test]
fn every_export_of_a_snapshot_is_that_of_its_map() {
    let options = ExportOptions { origin: Some("48,11".into()), tolerance: Some(0.1), ..Default::default() };
    for map in [EVERY_RECORD, FORK].map(open) {
        let copy: MapSnapshot = read_snapshot(&*FakeFile::new(bytes_of(&map))).unwrap();
        for (extension, format) in ExportFormat::BY_EXTENSION {
            let [own, copied] = [map.snapshot(), &copy].map(|snapshot| {
                let mut file = Vec::new();
                snapshot.export(format, &options, &mut file).unwrap();
                file
            });
            assert!(!own.is_empty() && own == copied, "{extension}");
        }
    }
}

#[test]
fn a_reference_line_is_written_once_however_many_sections_share_it() {
    let with_sections = |count: usize| {
        let curve = |s| format!("<geometry s='{s}' x='{s}' y='0' hdg='0' length='1'><line/></geometry>");
        let lane = "<lane id='-1' type='driving'><width sOffset='0' a='3' b='0' c='0' d='0'/></lane>";
        let section = |s| format!("<laneSection s='{s}'><right>{lane}</right></laneSection>");
        let (plan, lanes): (String, String) = ((0..1000).map(curve).collect(), (0..count).map(section).collect());
        let road = format!("<road id='1' length='1000'><planView>{plan}</planView><lanes>{lanes}</lanes></road>");
        bytes_of(&open(format!("<OpenDRIVE>{road}</OpenDRIVE>"))).len()
    };
    assert!(with_sections(20) < 2 * with_sections(1));
}

#[test]
fn the_network_alone_finds_every_item_by_its_name_and_a_cut_snapshot_is_refused() {
    for map in [SAMPLE_TOWN, EVERY_RECORD, FORK].map(open) {
        let bytes = bytes_of(&map);
        let network: IndexedNetwork = read_snapshot(&*FakeFile::new(&bytes[..])).unwrap();
        let items = (network.lane_ids().map(Item::Lane))
            .chain(network.road_ids().map(Item::Road))
            .chain(network.junction_ids().map(Item::Junction))
            .chain(network.signal_ids().map(Item::Signal))
            .chain(network.object_ids().map(Item::Object))
            .chain(network.marking_ids().map(Item::Marking));
        for item in items {
            assert_eq!(network.find_item(&map.network().item_name(item)), Some(item));
        }
        assert!(read_snapshot::<MapSnapshot>(&*FakeFile::new(&bytes[..bytes.len() / 2])).is_err());
    }
}

#[test]
fn a_long_snapshot_is_read_in_pieces() {
    let values: Vec<_> = (0..300_000).map(|index| (index.to_string(), f64::from(index))).collect();
    let written = (values, "x".repeat(1_500_000), 7);
    let mut bytes = Vec::new();
    write_snapshot(&written, &mut bytes).unwrap();
    let file = FakeFile::new(bytes);
    assert!(read_snapshot::<(Vec<(String, f64)>, String, i32)>(&*file).unwrap() == written);
    assert_eq!(file.longest_read(), 1_500_000);
}

#[test]
fn threads_share_one_map() {
    let map = open(SAMPLE_TOWN);
    let name = &map.network().lanes[0].name;
    thread::scope(|scope| {
        let threads = [(); 2].map(|()| scope.spawn(|| map.inspect(name).unwrap().id));
        assert_eq!(threads.map(|thread| thread.join().unwrap()), [name.clone(), name.clone()]);
    });
}
