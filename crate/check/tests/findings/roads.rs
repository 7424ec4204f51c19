use std::f64::consts::PI;

use roadlens_check::Severity::*;

use super::*;

/// A line of 100 m along +x, and then a geometry of 50 m.
fn carried_on(attributes: &str, shape: &str) -> String {
    let next = format!("<geometry length='50' {attributes}>{shape}</geometry></planView>");
    Road::new("1").document().replace("</planView>", &next).replacen("length='100'", "length='150'", 1)
}

#[test]
fn a_gap_is_graded_by_its_size() {
    let gap = |y: f64| in_revision(6, &carried_on(&format!("s='100' x='100' y='{y}' hdg='0'"), "<line/>"));
    assert!(findings(gap(0.0009)).iter().all(|finding| finding.rule != "continuity.gap"));
    assert_says(&gap(0.002), "continuity.gap", Note, "0.0020 m");
    assert_says(&gap(0.2), "continuity.gap", Warning, "0.2000 m");
    assert_says(&gap(3.0), "continuity.gap", Error, "expected x=100.0000, y=0.0000");
    assert_eq!(finding(&gap(3.0), "continuity.gap").position, Some([100.0, 3.0, 0.0]));
}

#[test]
fn kinks_curvature_jumps_and_lengths_come_with_their_numbers() {
    assert_says(&carried_on("s='100' x='100' y='0' hdg='0.3'", "<line/>"), "continuity.kink", Warning, "0.3000 rad");
    assert_eq!(rules(carried_on(&format!("s='100' x='100' y='0' hdg='{}'", 2.0 * PI), "<line/>")), [""; 0]);
    let bend = carried_on("s='100' x='100' y='0' hdg='0'", "<arc curvature='0.02'/>");
    assert_says(&bend, "continuity.curvature", Note, "0.02000 /m");
    assert_says(&carried_on("s='99' x='100' y='0' hdg='0'", "<line/>"), "continuity.length", Warning, "s=100.0000");
    assert_says(&bend.replace("'150'", "'140'"), "continuity.length", Warning, "expected 150.0000");
}

#[test]
fn steps_between_linked_lanes_are_told_apart() {
    let second = |change: &dyn Fn(Road) -> Road| in_revision(6, &two_roads(|road| road, change));
    let (apart, raised) = (second(&|road| road.from(100.3, 0.0, 0.0)), second(&|road| road.elevation(0.7, 0.0)));
    let narrow = second(&|road| road.right(&driving(-1, &lane_link("predecessor", -1)).replace("'4'", "'3'")));
    for (text, rule, severity, size) in [
        (apart, "continuity.lane-position", Warning, "0.3000 m"),
        (raised, "continuity.lane-height", Error, "0.7000 m"),
        (narrow, "continuity.lane-width", Warning, "1.0000 m"),
    ] {
        assert_eq!(rules(&text), [rule]);
        assert_says(&text, rule, severity, size);
        assert_eq!(finding(&text, rule).position, Some([100.0, -2.0, 0.0]));
    }
}

#[test]
fn only_the_lane_that_passes_the_centre_of_its_curve_folds() {
    let text = Road::new("1").arc(1.0 / 3.0, 5.0).document();
    assert_eq!(rules(&text), ["lane.folded"]);
    assert_says(&text, "lane.folded", Warning, "1/0/1 has an edge 4.000 m inside a curve of radius 3.000 m");
    assert_eq!(rules(Road::new("1").arc(1.0 / 4.1, 5.0).document()), [""; 0]);
}

#[test]
fn the_edge_of_a_map_is_a_note_and_a_missing_link_an_error() {
    assert_says(&sound(), "topology.dead-end", Note, "2/0/-1");
    assert_says(&sound(), "topology.unreached", Note, "1/0/-1");
    let unlinked = sound().replace("<successor id='-1'/>", "").replace("<predecessor id='-1'/>", "");
    assert_eq!(rules(&unlinked), ["topology.dead-end"]);
    assert_says(&unlinked, "topology.dead-end", Error, "2/0/-1 lies straight ahead");
    let beside = sound().replace(
        "</OpenDRIVE>",
        &(Road::new("3").from(50.0, -2.0, 0.0).right(&driving(-1, "")).xml() + "</OpenDRIVE>"),
    );
    assert_says(&beside, "topology.island", Note, "3/0/-1 is on an island of 1 of the 3");
    assert!(rules(beside).contains(&"topology.unreached"));
}

#[test]
fn a_lane_change_does_not_hide_a_missing_link_at_a_junctions_edge() {
    let lanes = |inner: &str, outer: &str| {
        driving(-1, &format!("{inner}<roadMark sOffset='0' type='broken'/>")) + &driving(-2, outer)
    };
    let [from, to] = ["predecessor", "successor"].map(|end| [-1, -2].map(|lane| lane_link(end, lane)));
    let ends = |id, x| Road::new(id).from(x, 0.0, 0.0).right(&lanes("", "")).xml();
    let through = |id, end: &str, lanes: &str| {
        let link = if end == "predecessor" { road_link(end, "1", "end") } else { road_link(end, "4", "start") };
        Road::new(id).attributes("junction='9'").from(100.0, 0.0, 0.0).with(&link).right(lanes).xml()
    };
    // Road 2 lacks the link of its inner lane, which road 3 has.
    for (end, [inner, outer], rule, severity) in
        [("predecessor", from, "topology.unreached", Warning), ("successor", to, "topology.dead-end", Error)]
    {
        let roads = [
            ends("1", 0.0),
            through("2", end, &lanes("", &outer)),
            through("3", end, &driving(-1, &inner)),
            ends("4", 200.0),
        ];
        let found = findings(document(&(roads.concat() + "<junction id='9'/>")));
        let is_meant =
            |each: &Finding| each.rule == rule && each.severity == severity && each.item.as_deref() == Some("2/0/-1");
        assert!(found.iter().any(is_meant), "{found:#?}");
    }
}

#[test]
fn each_fault_in_a_record_or_link_has_its_rule() {
    let back = road_link("predecessor", "1", "end");
    let width = linear("width", 0.0, 4.0, 0.0);
    let cases = [
        ("link.dangling", "<successor id='-1'/>", "<successor id='-1'/><successor id='-5'/>"),
        ("link.one-sided", &back[..], ""),
        ("link.contact-point", " contactPoint='end'", ""),
        (
            "link.mid-road",
            "</OpenDRIVE>",
            "<junction id='5' type='virtual'><connection type='virtual'/></junction></OpenDRIVE>",
        ),
        ("link.opposed", "id='2' length", "id='2' rule='LHT' length"),
        ("id.repeated", "road id='3'", "road id='2'"),
        ("junction.empty", "</OpenDRIVE>", "<junction id='5'/></OpenDRIVE>"),
        ("value.missing", " hdg='0'", ""),
        ("value.unknown", "type='driving'", "type='flying'"),
        ("value.misspelt", "<line/>", "<spiral curvatureStart='0' curvEnd='0'/>"),
        ("value.implausible", "a='4'", "a='400'"),
        ("text.encoding", "ß", "\0"),
        ("road.no-geometry", "planView", "userData"),
        ("geometry.no-shape", "<line/>", ""),
        ("geometry.empty", "</planView>", "<geometry s='100' x='0' y='0' hdg='0' length='-1'/></planView>"),
        ("record.unsorted", &width, &(linear("width", 9.0, 4.0, 0.0) + &width)),
        ("record.off-range", &width, &(width.clone() + &linear("width", 101.0, 4.0, 0.0))),
        ("lane.side", "right>", "left>"),
        ("lane.numbering", "'-1'", "'-2'"),
        ("lane.no-width", &width, ""),
        ("map.empty", "road", "street"),
    ];
    let text = sound().replace("</OpenDRIVE>", &(Road::new("3").from(0.0, 90.0, 0.0).xml() + "</OpenDRIVE>"));
    for (rule, from, to) in cases {
        // A zero stands for a byte that is not UTF-8.
        let spoilt: Vec<_> = text.replace(from, to).bytes().map(|byte| if byte == 0 { 0xdf } else { byte }).collect();
        assert!(rules(&spoilt).contains(&rule), "no {rule} in {:?}", rules(spoilt));
    }
    assert_says(&in_revision(12, &text), "header.revision", Note, "1.12");
    assert_says(&Road::new("1").shape("<line/>", 0.001).document(), "road.tiny", Note, "1.00e-3 m");
    assert_says(&text.replace(&width, &width.repeat(2)), "record.unused", Note, "covers nothing");
}

#[test]
fn a_junction_without_connections_is_placed_on_a_road_in_it() {
    let text = document(&(Road::new("1").attributes("junction='9'").xml() + "<junction id='9'/>"));
    assert_eq!(finding(&text, "junction.empty").position, Some([50.0, 0.0, 0.0]));
}
