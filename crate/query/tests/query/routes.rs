use roadlens_testing::{osm::Osm, xodr::*, *};

#[test]
fn a_route_takes_the_shorter_of_two_ways() {
    let mut osm = Osm::straight().lanelet("direct", "right=1 left=2", "");
    for (id, name, xs, bulge) in
        [(10, "start", [-10.0, 0.0], 0.0), (20, "detour", [0.0, 100.0], 30.0), (30, "goal", [100.0, 120.0], 0.0)]
    {
        for (way, y) in [(id, 0.0), (id + 1, 4.0)] {
            osm = osm.way(way, &[[xs[0], y], [f64::midpoint(xs[0], xs[1]), y + bulge], [xs[1], y]], "");
        }
        osm = osm.lanelet(name, &format!("right={id} left={}", id + 1), "");
    }
    let map = osm.map();
    assert_eq!(lane_named(&map, "start").successors.len(), 2);
    let route = map.route("start", "goal").unwrap();
    assert_eq!(route.lanes.unwrap(), ["start", "direct", "goal"]);
    assert_near(route.length.unwrap(), 130.0, 1e-3);
}

#[test]
fn a_lane_change_counts_ten_metres_and_must_be_legal() {
    let mark = "<roadMark sOffset='0' type='broken' laneChange='decrease'/>";
    let map = Road::new("1").right(&(driving(-1, mark) + &driving(-2, ""))).map();
    assert_near(map.route("1/0/-1", "1/0/-2").unwrap().length.unwrap(), 110.0, 1e-9);
    assert!(map.route("1/0/-2", "1/0/-1").unwrap().lanes.is_none());
    assert!(map.route("1/0/-1", "2/0/-1").unwrap_err().to_string().contains("no lane \"2/0/-1\""));
}

#[test]
fn without_a_route_the_nearest_way_is_given() {
    let route = open(FORK).route("101", "104").unwrap();
    let nearest = route.nearest.unwrap();
    assert_eq!((route.lanes, nearest.lanes), (None, vec!["101".to_owned(), "102".to_owned()]));
    assert_near(nearest.length, 80.0, 1e-9);
    assert_near(nearest.gap, 5.0, 1e-9);
}

#[test]
fn a_picked_two_way_lane_may_be_taken_either_way() {
    let osm = Osm::straight().way(3, &[[0.0, 4.0], [-9.0, 4.0]], "").way(4, &[[0.0, 0.0], [-9.0, 0.0]], "");
    let map = osm.lanelet("7", "right=1 left=2", "one_way=no").lanelet("8", "right=3 left=4", "").map();
    assert!(map.route("7", "8").unwrap().lanes.is_none());
    assert_eq!(map.drawn_route(["7", "8"], true).unwrap().0.lanes.unwrap(), ["7r", "8"]);
}
