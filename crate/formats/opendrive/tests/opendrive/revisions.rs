//! Tests the features that OpenDRIVE 1.8 and 1.9 add.

use std::f64::consts::FRAC_PI_2;

use roadlens_engine::{Map, Options};
use roadlens_format::InputFile;
use roadlens_terrain::Heights;
use roadlens_testing::{obj::Obj, xodr::*, *};

fn height_at(map: &Map, x: f64, y: f64) -> f64 {
    map.inspect_point(x, y, None).expect("a lane is there").position[2]
}

#[test]
fn a_cross_section_surface_stacks_its_strips_from_their_offset() {
    let part = |name: &str, a: f64, b: f64| format!("<{name}><coefficients s='0' a='{a}' b='{b}'/></{name}>");
    let surface = |mode: &str| {
        let strips = [
            format!("<strip id='1'>{}{}</strip>", part("width", 1.0, 0.0), part("linear", 0.1, 0.0)),
            format!("<strip id='2' mode='{mode}'>{}</strip>", part("quadratic", 0.05, 0.0)),
            format!("<strip id='-1'>{}</strip>", part("constant", 0.0, 0.01)),
        ];
        let inside = format!("{}<surfaceStrips>{}</surfaceStrips>", part("tOffset", 0.5, 0.0), strips.concat());
        Road::new("1").lateral(&format!("<crossSectionSurface>{inside}</crossSectionSurface>")).map()
    };
    let centre = |map: &Map, lane| map.sampler().sample("1", 30.0, lane).unwrap().position.z;
    assert_near(centre(&surface("relative"), 1), 0.1 + 0.05 * 0.25, 1e-9);
    assert_near(centre(&surface("independent"), 1), 0.05 * 0.25, 1e-9);
    assert_near(centre(&surface("relative"), -1), 0.3, 1e-9);
    assert_near(Obj::of(&surface("relative")).heights("lane:1/0/1", 30.0, 3.5)[0], 0.1 + 0.05 * 4.0, 0.01);
}

/// A road leads from x = -20 into a junction of two roads 20 m long, on y = 0 and y = 12.
fn junction(inside: &str) -> Map {
    let connecting =
        |id: &str, y: f64| Road::new(id).attributes("junction='9'").from(0.0, y, 0.0).shape("<line/>", 20.0).xml();
    let incoming = Road::new("3").from(-20.0, 0.0, 0.0).shape("<line/>", 20.0).xml();
    map(&[connecting("1", 0.0), connecting("2", 12.0), incoming, format!("<junction id='9'>{inside}</junction>")])
}

const BOUNDARY: &str = "<boundary><segment type='lane' roadId='1' boundaryLane='-1' sStart='begin' sEnd='end'/>
    <segment type='lane' roadId='2' boundaryLane='1' sStart='end' sEnd='begin'/>
    <segment type='joint' roadId='3' contactPoint='end' transitionLength='LENGTH'/></boundary>";

/// The grid has a node every 4 m from x = -8 and y = -12.
fn grid(height: impl Fn(f64, f64) -> f64) -> String {
    let row = |step: i32| {
        let list = |ts: &[i32]| {
            ts.iter()
                .map(|t| height(f64::from(4 * step - 8), f64::from(4 * t)).to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        format!(
            "<elevation left='{}' center='{}' right='{}'/>",
            list(&[1, 2, 3, 4, 5, 6]),
            list(&[0]),
            list(&[-1, -2, -3])
        )
    };
    let line = "<planView><geometry s='0' x='-10' y='0' hdg='0' length='40'><line/></geometry></planView>";
    format!("{line}<elevationGrid sStart='2' gridSpacing='4'>{}</elevationGrid>", (0..10).map(row).collect::<String>())
}

#[test]
fn a_boundary_is_filled_between_the_lanes() {
    assert_near(Obj::of(&junction("")).plan_area("junction:9"), 320.0, 0.1);
    let mesh = Obj::of(&junction(&BOUNDARY.replace("LENGTH", "0")));
    assert_near(mesh.plan_area("junction:9"), 400.0, 0.1);
    assert_eq!(mesh.heights("junction:9", 10.0, 6.0), [0.0]);
}

#[test]
fn an_elevation_grid_is_bicubic_under_the_lanes_and_between_them() {
    let exact = |x: f64, y: f64| 1e-4 * x.powi(3) - 2e-3 * y * y + 1e-3 * x * y;
    let map = junction(&(BOUNDARY.replace("LENGTH", "0") + &grid(exact)));
    let mesh = Obj::of(&map);
    for (x, y) in [(5.0, -2.0), (13.3, 2.0), (17.0, 14.0)] {
        assert_near(height_at(&map, x, y), exact(x, y), 0.01);
        assert_near(mesh.heights("junction:9", x, y)[0], exact(x, y), 0.02);
    }
    assert_near(map.sampler().sample("1", 13.3, 1).unwrap().position.z, exact(13.3, 2.0), 1e-9);
    assert_near(mesh.heights("junction:9", 11.0, 6.0)[0], exact(11.0, 6.0), 0.02);
}

#[test]
fn a_transition_eases_from_the_road_to_the_grid() {
    let map = junction(&(BOUNDARY.replace("LENGTH", "8") + &grid(|_, _| 0.4)));
    for (s, fraction) in [(0.0, 0.0), (2.0, 0.15625), (4.0, 0.5), (9.0, 1.0)] {
        assert_near(map.sampler().sample("1", s, -1).unwrap().position.z, 0.4 * fraction, 1e-6);
    }
}

#[test]
fn a_cross_path_lies_on_the_road_that_it_crosses_and_names_its_ends() {
    let walking = |id| lane(id, "walking", &linear("width", 0.0, 2.0, 0.0));
    let main = Road::new("1").elevation(5.0, 0.0).lanes(&section(
        0.0,
        &(driving(1, "") + &walking(2)),
        &(driving(-1, "") + &walking(-2)),
    ));
    let path = Road::new("2")
        .attributes("junction='9'")
        .from(50.0, -5.0, FRAC_PI_2)
        .shape("<line/>", 10.0)
        .right(&walking(-1));
    let junction = "<junction id='9' type='virtual' mainRoad='1' sStart='48' sEnd='54'><crossPath id='0' crossingRoad='2' roadAtStart='1' roadAtEnd='1'>
        <startLaneLink s='51' from='-2' to='-1'/><endLaneLink s='51' from='2' to='-1'/></crossPath></junction>";
    let map = map(&[main.xml(), path.xml(), junction.into()]);
    Obj::of(&map).assert_spans("marking:2/0/-1", [[50.1, -4.75, 5.0], [51.9, 4.75, 5.0]], 0.01);
    assert_eq!(["Crosses from", "Crosses to"].map(|label| linked(&map, "2/0/-1", label)), [["1/0/-2"], ["1/0/2"]]);
    assert_eq!(linked(&map, "junction:9", "Lies on"), ["road:1"]);
}

#[test]
fn a_crossing_is_where_its_stretches_are() {
    let sections =
        "<roadSection id='0' roadId='1' sStart='45' sEnd='55'/><roadSection id='1' roadId='2' sStart='25' sEnd='35'/>";
    let text = document(
        &[
            Road::new("1").xml(),
            Road::new("2").from(50.0, -30.0, FRAC_PI_2).xml(),
            format!("<junction id='9' type='crossing'>{sections}</junction>"),
        ]
        .concat(),
    );
    let bounds = open(&text).highlight("junction:9").unwrap().1.bounds;
    assert!(
        bounds.min.abs_diff_eq([45.0, -5.0, 0.0].into(), 1e-6) && bounds.max.abs_diff_eq([55.0, 5.0, 0.0].into(), 1e-6)
    );
    assert!(!rules(text).contains(&"junction.empty"));
}

#[test]
fn a_branch_of_a_virtual_junction_names_the_lane_that_it_leaves() {
    let link = "<link><predecessor elementType='road' elementId='1' elementS='50' elementDir='+'/></link>";
    let branch = Road::new("2")
        .attributes("junction='9'")
        .from(50.0, 0.0, 0.0)
        .arc(-0.1, 15.0)
        .with(link)
        .right(&driving(-1, &lane_link("predecessor", -1)));
    let map = map(&[
        Road::new("1").xml(),
        branch.xml(),
        "<junction id='9' type='virtual' mainRoad='1' sStart='50' sEnd='60'/>".into(),
    ]);
    assert_eq!(linked(&map, "2/0/-1", "Meets at s 50"), ["1/0/-1"]);
    assert_eq!(linked(&map, "1/0/-1", "Branch at s 50"), ["2/0/-1"]);
}

#[test]
fn temporary_lanes_take_the_traffic_only_where_they_are_asked_for() {
    let onward = |layer: &str| format!("<link><successor id='-1' layer='{layer}'/></link>");
    let permanent =
        [(0.0, onward("permanent") + &onward("temporary")), (30.0, onward("permanent")), (60.0, String::new())];
    let permanent = permanent.map(|(s, links)| section(s, "", &driving(-1, &links))).concat();
    let narrow = lane(-1, "driving", &(linear("width", 0.0, 3.0, 0.0) + &onward("permanent")));
    let temporary = format!(
        "<lanes layer='temporary'><laneSection s='30' length='30'><right>{narrow}</right></laneSection></lanes>"
    );
    let text = Road::new("1").with(&temporary).lanes(&permanent).document();
    let opened = |variants| {
        let files = vec![InputFile::new("map", text.clone())];
        Map::open(files, Options { heights: Heights::Own, variants }, &|_| ()).unwrap()
    };
    let (usual, works) = (opened(vec![]), opened(vec!["temporaryLanes".into()]));
    let way = |map: &Map| map.route("1/0/-1", "1/2/-1").unwrap().lanes.unwrap()[1].clone();
    assert_eq!([way(&usual), way(&works)], ["1/1/-1", "1/0/-1~temporary"]);
    assert_eq!(
        [(45.0, -1.0), (45.0, -3.5), (70.0, -1.0)].map(|(x, y)| id_at(&works, x, y)),
        ["1/0/-1~temporary", "1/1/-1", "1/2/-1"]
    );
    assert_eq!([&usual, &works].map(|map| map.info().undrawn.contains_key("temporary <lanes>")), [true, false]);
}

#[test]
fn links_that_are_not_followed_are_counted() {
    let connection = |link: &str| {
        format!("<connection incomingRoad='1' connectingRoad='1' contactPoint='start'>{link}</connection>")
    };
    let junction =
        format!("<junction id='9'>{}</junction>", connection("<laneLink from='1' to='1' toLayer='temporary'/>"));
    let undrawn = map(&[Road::new("1").xml(), junction]).info().undrawn.clone();
    assert_eq!(Vec::from_iter(undrawn.keys()), ["<laneLink> of a temporary lane"]);
}

#[test]
fn what_is_not_drawn_is_counted() {
    let road =
        Road::new("1").with("<surface><CRG file='a.crg'/><CRG file='b.crg'/></surface><userData><x/></userData><Fog/>");
    let undrawn: Vec<_> = road.map().info().undrawn.iter().map(|(name, count)| format!("{count} {name}")).collect();
    assert_eq!(undrawn, ["2 <CRG> in <surface>", "1 <Fog> in <road>", "1 <userData>"]);
}
