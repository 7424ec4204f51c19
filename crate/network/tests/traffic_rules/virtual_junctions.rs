use std::f64::consts::{FRAC_PI_2, PI};

use super::*;

/// A driveway leaves main road 1 at s = 100 by road 2 for road 3, and comes back by road 4 at s = 140.
fn driveway() -> String {
    let partway =
        |end: &str, s: f64| format!("<{end} elementType='road' elementId='1' elementS='{s}' elementDir='+'/>");
    let lanes = driving(-1, "<link><predecessor id='-1'/><successor id='-1'/></link>");
    let piece = |id, links: String| Road::new(id).with(&format!("<link>{links}</link>")).right(&lanes);
    let to = |end: &str, road: &str, contact: &str| {
        format!("<{end} elementType='road' elementId='{road}' contactPoint='{contact}'/>")
    };
    let roads = [
        Road::new("1").shape("<line/>", 300.0).attributes("junction='-1'"),
        piece("2", partway("predecessor", 100.0) + &to("successor", "3", "start"))
            .attributes("junction='9'")
            .from(100.0, 0.0, 0.0)
            .arc(-0.1, 5.0 * PI),
        piece("3", String::new()).attributes("junction='-1'").from(110.0, -10.0, -FRAC_PI_2).arc(0.1, 10.0 * PI),
        piece("4", to("predecessor", "3", "end") + &partway("successor", 140.0))
            .attributes("junction='9'")
            .from(130.0, -10.0, FRAC_PI_2)
            .arc(-0.1, 5.0 * PI),
    ];
    let junction = "<junction id='9' type='virtual' mainRoad='1' sStart='100' sEnd='140' orientation='+'>\
        <connection id='0' incomingRoad='1' connectingRoad='2' contactPoint='start'><laneLink from='-1' to='-1'/></connection>\
        <connection id='1' incomingRoad='3' connectingRoad='4' contactPoint='start'><laneLink from='-1' to='-1'/></connection></junction>";
    document(&(roads.map(Road::xml).concat() + junction))
}

#[test]
fn routes_leave_and_join_the_main_road_partway() {
    let map = open(driveway());
    let [out, back] = [["1/0/-1", "3/0/-1"], ["3/0/-1", "1/0/-1"]].map(|[from, to]| map.route(from, to).unwrap());
    assert_eq!(
        [out.lanes.unwrap(), back.lanes.unwrap()],
        [["1/0/-1", "2/0/-1", "3/0/-1"], ["3/0/-1", "4/0/-1", "1/0/-1"]]
    );
    // The lanes' centres have radii of 8 and 12 m.
    assert_near(out.length.unwrap(), 100.0 + 4.0 * PI + 12.0 * PI, 0.01);
    assert_near(back.length.unwrap(), 12.0 * PI + 4.0 * PI + 160.0, 0.01);
    // The way out lies behind those who have come back.
    assert_eq!(map.route("4/0/-1", "2/0/-1").unwrap().lanes, None);
    assert_eq!(
        graph_lane(&map, "1/0/-1")["branches"],
        serde_json::json!([{"lane": "2/0/-1", "leave": 100.0, "enter": 0.0}])
    );
    assert!(!findings(driveway()).iter().any(|it| it.rule.starts_with("topology") && !it.message.contains("1/0/")));
}

#[test]
fn a_car_drives_both_without_a_jump() {
    let map = open(driveway());
    for (from, to, end) in [("1/0/-1", "3/0/-1", 132.0), ("3/0/-1", "1/0/-1", 297.8)] {
        let rows: Vec<_> = trace(&map, &drive::route(from, to), 60.0).into_iter().flatten().collect();
        for pair in rows.windows(2) {
            assert_near((pair[1].x - pair[0].x).hypot(pair[1].y - pair[0].y), pair[1].speed * 0.05, 0.01);
        }
        assert_near(rows[rows.len() - 1].x, end, 0.3);
    }
}

#[test]
fn traffic_takes_the_driveway_and_never_touches() {
    let rows = trace(&open(driveway()), &drive::traffic(16), 240.0);
    let on = |test: &dyn Fn(f64, f64) -> bool| {
        let late = rows[rows.len() / 2..].iter().flatten().filter(|row| test(row.x, row.y));
        late.map(|row| row.vehicle).collect::<std::collections::HashSet<_>>().len()
    };
    assert!(on(&|_, y| y < -15.0) >= 5 && on(&|x, y| x > 250.0 && y < 0.0) >= 10);
    for cars in &rows {
        for (index, a) in cars.iter().enumerate() {
            assert!(cars[..index].iter().all(|b| (a.x - b.x).hypot(a.y - b.y) > 3.0));
        }
    }
}
