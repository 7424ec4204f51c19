use roadlens_testing::*;
use serde_json::json;

/// Three roads run east along the equator, from the central meridian of UTM zone 31.
const EQUATOR: &str = include_str!("../../../../tools/fuzz/seeds/apollo/base_map.xml");
/// These are the metres in a degree of longitude and of latitude there, from WGS 84's radii and UTM's scale.
const METRES: [f64; 2] = [0.9996 * 111_319.490_8, 0.9996 * 110_574.275_8];

#[test]
fn degrees_become_utm_and_lanes_share_their_borders() {
    let map = open(EQUATOR);
    assert_eq!((map.info().format, rules(EQUATOR)), ("apollo", vec![]));
    let [east, west] = ["a_east", "a_west"].map(|name| graph_lane(&map, name));
    assert_eq!((&east["next"], &east["speed_limit"]), (&json!(["b_east"]), &json!(10.0)));
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    assert_near(number(&east["right"][0][1]), -0.00004 * METRES[1], 1e-3);
    assert_near(number(&west["right"][0][0]), 500_000.0 + 0.0005 * METRES[0], 1e-3);
    assert_near(number(&west["right"][0][1]), 0.00004 * METRES[1], 1e-3);
    assert_eq!((&east["left"][0], &west["left"][1]), (&json!([5e5, 0.0, 2.0]), &json!([5e5, 0.0, 2.0])));
    assert_eq!(linked(&map, "signal:halt", "Stop line"), ["stopline:line"]);
    assert_eq!(map.network().signals[0].lanes.len(), 1);
}

#[test]
fn lanes_without_a_uid_are_linked_by_their_numbers() {
    let road = |id: u32, link: &str| {
        let line = |y: f64| {
            let points = [id, id + 1].map(|at| format!(r#"<point x="3.00{at}" y="{y}"/>"#)).concat();
            format!("<geometry><pointSet>{points}</pointSet></geometry>")
        };
        let (middle, centre, edge) = (line(0.0), line(-0.00002), line(-0.00004));
        format!(
            r#"<road id="{id}"><link><{link} elementType="road" elementId="{}"/></link><lanes><laneSection>
            <center><lane id="0"><border>{middle}</border></lane></center>
            <right><lane id="-1" type="driving"><link><{link} id="-1"/></link>
            <centerLine>{centre}</centerLine><border>{edge}</border></lane></right></laneSection></lanes></road>"#,
            1 - id
        )
    };
    let text = format!("<OpenDRIVE>{}{}</OpenDRIVE>", road(0, "successor"), road(1, "predecessor"));
    assert_eq!((rules(&text), &graph_lane(&open(&text), "0_0_-1")["next"]), (vec![], &json!(["1_0_-1"])));
    let repeated = text.replace("<OpenDRIVE>", &format!("<OpenDRIVE>{}", road(0, "successor")));
    assert_eq!(graph_lane(&open(repeated), "0_0_-1")["next"], json!(["1_0_-1"]));
}

#[test]
fn a_part_has_whole_roads() {
    let cut = open(EQUATOR).editing().cut_out(&["a_east"]).unwrap();
    let part = open(&cut.text);
    assert_eq!((cut.extension, part.info().counts["roads"], rules(&cut.text)), ("xml", 2, vec![]));
    assert_eq!(graph_lane(&part, "a_east"), graph_lane(&open(EQUATOR), "a_east"));
}
