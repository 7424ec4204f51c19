use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec3;
use roadlens_scene::Ray;
use roadlens_testing::{obj::Obj, picture::tiles, xodr::*, *};

fn mesh_of(objects: &str) -> Obj {
    Obj::of(&Road::new("1").objects(objects).map())
}

fn outline(attributes: &str, tag: &str, corners: &[[f64; 2]], height: f64) -> String {
    let corner = |(id, [a, b]): (usize, &[f64; 2])| {
        format!("<{tag} id='{id}' u='{a}' v='{b}' s='{a}' t='{b}' z='0' dz='0' height='{height}'/>")
    };
    format!("<outline id='0' {attributes}>{}</outline>", corners.iter().enumerate().map(corner).collect::<String>())
}

#[test]
fn a_box_turns_with_the_road_and_its_own_heading_and_a_cylinder_is_round() {
    let objects = format!(
        "<object id='a' s='20' t='10' zOffset='1' length='6' width='2' height='3' hdg='{FRAC_PI_2}'/>
         <object id='b' s='50' t='-10' zOffset='0' radius='2' height='5'/>"
    );
    let mesh = Obj::of(&Road::new("1").from(0.0, 0.0, FRAC_PI_2).elevation(2.0, 0.0).objects(&objects).map());
    mesh.assert_spans("object:a", [[-13.0, 19.0, 3.0], [-7.0, 21.0, 6.0]], 1e-4);
    mesh.assert_spans("object:b", [[8.0, 48.0, 2.0], [12.0, 52.0, 7.0]], 1e-4);
    assert!(mesh.heights("object:b", 11.8, 51.8).is_empty());
}

#[test]
fn an_outline_is_drawn_in_place_of_the_box_in_either_kind_of_corner() {
    let ell = [[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [2.0, 2.0], [2.0, 4.0], [0.0, 4.0]];
    for (tag, corners) in [("cornerLocal", ell), ("cornerRoad", ell.map(|[u, v]| [u + 30.0, v + 10.0]))] {
        let mesh = mesh_of(&format!(
            "<object id='a' type='building' s='30' t='10' length='50' width='50' height='9'>{}</object>",
            outline("", tag, &corners, 6.0)
        ));
        mesh.assert_spans("object:a", [[30.0, 10.0, 0.0], [34.0, 14.0, 6.0]], 1e-4);
        assert_near(mesh.plan_area("object:a"), 12.0, 1e-4);
    }
}

#[test]
fn an_outline_of_curves_encloses_their_area() {
    let arc = format!(
        "<curveLocal u='0' v='-3' z='0' height='0.2' hdg='0' length='{}'><arc curvature='{}'/></curveLocal>",
        6.0 * PI,
        1.0 / 3.0
    );
    let mesh = mesh_of(&format!(
        "<object id='a' type='trafficIsland' s='30' t='10'><outlines><outline>{arc}</outline></outlines></object>"
    ));
    assert_near(mesh.plan_area("object:a"), 9.0 * PI, 0.15);
}

#[test]
fn a_skeleton_is_tubes_through_its_vertices() {
    let vertices: String = [(-6, 0), (-6, 5), (6, 5)]
        .map(|(t, dz)| format!("<vertexRoad s='40' t='{t}' dz='{dz}' radius='0.25'/>"))
        .concat();
    let mesh = mesh_of(&format!(
        "<object id='a' type='pole' s='40' t='0'><skeleton><polyline>{vertices}</polyline></skeleton></object>"
    ));
    mesh.assert_spans("object:a", [[39.75, -6.25, 0.0], [40.25, 6.0, 5.25]], 1e-4);
    assert!(mesh.heights("object:a", 40.0, 0.0).iter().all(|height| *height > 4.7));
}

#[test]
fn a_repeat_blends_its_sizes_and_stops_at_its_last_whole_step() {
    let repeat = "<repeat s='10' length='25' distance='10' tStart='5' tEnd='10' heightStart='1' heightEnd='6'/>";
    let mesh = mesh_of(&format!("<object id='a' s='0' t='0' length='1' width='1'>{repeat}</object>"));
    mesh.assert_spans("object:a", [[9.5, 4.5, 0.0], [30.5, 9.5, 5.0]], 1e-4);
    assert_eq!(mesh.heights("object:a", 20.0, 7.0), [0.0, 3.0]);
}

#[test]
fn a_continuous_repeat_follows_the_curve_unless_it_is_detached() {
    let wall = |more: &str| {
        let repeat = format!(
            "<repeat s='0' length='{}' distance='0' tStart='-10' tEnd='-10' widthStart='1' heightStart='2' {more}/>",
            25.0 * PI
        );
        Obj::of(
            &Road::new("1")
                .arc(0.02, 100.0)
                .objects(&format!("<object id='a' type='barrier' s='0' t='0'>{repeat}</object>"))
                .map(),
        )
    };
    assert_near(wall("").plan_area("object:a"), 60.0 * FRAC_PI_2, 0.1);
    assert_near(wall("detachFromReferenceLine='true'").plan_area("object:a"), 60.0 * 2.0_f64.sqrt(), 0.01);
}

#[test]
fn a_parking_bay_is_paint_on_the_sides_that_the_file_names() {
    let marking = |side| {
        format!(
            "<marking side='{side}' width='0.1' color='white' lineLength='1' spaceLength='0' startOffset='1' stopOffset='0'/>"
        )
    };
    let bay = format!(
        "<object id='a' type='parkingSpace' s='20' t='8' length='5' width='2.5' height='4'><markings>{}{}</markings></object>",
        marking("left"),
        marking("right")
    );
    let mesh = mesh_of(&bay);
    mesh.assert_spans("object:a", [[18.5, 6.7, 0.0], [22.5, 9.3, 0.0]], 0.01);
    assert_near(mesh.plan_area("object:a"), 2.0 * 4.0 * 0.1, 1e-4);
}

#[test]
fn a_crosswalk_is_half_bars_and_lies_on_a_banked_road() {
    let corners = outline("", "cornerLocal", &[[-2.0, -4.0], [2.0, -4.0], [2.0, 4.0], [-2.0, 4.0]], 0.0);
    let road = Road::new("1").lateral(&linear("superelevation", 0.0, 0.05, 0.0));
    let mesh =
        Obj::of(&road.objects(&format!("<object id='a' type='crosswalk' s='20' t='0'>{corners}</object>")).map());
    let bars = mesh.triangles("object:a").flatten();
    assert!(bars.map(|point| point.z - 0.05 * point.y).all(|above| above.abs() < 0.02));
    assert_near(mesh.plan_area("object:a"), 14.0, 2.1);
}

#[test]
fn a_left_arrow_points_left_of_its_shaft() {
    let mesh = mesh_of("<object id='a' type='roadMark' subtype='arrowLeft' s='20' t='-2' length='4' width='1'/>");
    mesh.assert_spans("object:a", [[18.0, -2.5, 0.0], [22.0, -1.5, 0.0]], 0.01);
    assert!(!mesh.heights("object:a", 18.5, -2.4).is_empty() && mesh.heights("object:a", 18.5, -1.6).is_empty());
    // The arrow is above the road, and has one layer where the branch leaves the shaft.
    assert!(matches!(mesh.heights("object:a", 20.85, -2.35)[..], [height] if (height - 0.005).abs() < 1e-9));
}

#[test]
fn a_border_runs_round_an_island() {
    let corners = outline("fillType='grass'", "cornerRoad", &[[10.0, 6.0], [20.0, 6.0], [20.0, 9.0], [10.0, 9.0]], 0.1);
    let border = "<borders><border outlineId='0' type='curb' width='0.4'/></borders>";
    let mesh = mesh_of(&format!("<object id='a' type='trafficIsland' s='15' t='7'>{corners}{border}</object>"));
    assert_eq!(mesh.heights("object:a", 15.0, 7.5), [0.1]);
    assert_eq!(mesh.heights("object:a", 15.0, 8.9), [0.1, 0.12]);
}

#[test]
fn a_tunnel_has_walls_and_leaves_its_road_open_to_the_sky() {
    let roof = "<object id='roof' type='barrier' s='20' t='0' zOffset='5' width='8' height='1'><repeat s='20' length='48' distance='0'/></object>";
    let map = Road::new("1").objects(&format!("<tunnel id='7' s='20' length='48' type='standard'/>{roof}")).map();
    assert_eq!(id_at(&map, 26.0, 0.0), "object:roof");
    assert_eq!(id_at(&map, 26.0, -2.0), "1/0/-1");
    assert_eq!(id_at(&map, 26.0, -4.2), "tunnel:7");
    assert!(pick(&map, 70.0, -4.2).is_none());
}

#[test]
fn an_object_is_picked_where_its_shape_is_and_tells_its_lanes() {
    let object = "<object id='a' name='Kiosk' type='building' s='30' t='10' length='4' width='4' height='6'><validity fromLane='1' toLane='1'/></object>";
    let reference = "<objectReference id='a' s='5' t='0'><validity fromLane='-1' toLane='-1'/></objectReference>";
    let map =
        map(&[Road::new("1").objects(object).xml(), Road::new("2").from(0.0, 90.0, 0.0).objects(reference).xml()]);
    let level = |z| map.pick(Ray::from_eye(DVec3::new(0.0, 11.0, z), DVec3::X)).map(|found| found.id);
    assert_eq!([level(5.9), level(6.1)], [Some("object:a".into()), None]);
    assert!(map.inspect("object:a").unwrap().tags.contains(&("name".into(), "Kiosk".into())));
    assert_eq!(linked(&map, "object:a", "Valid for"), ["1/0/1", "2/0/-1"]);
}

#[test]
fn repeated_things_share_their_triangles() {
    let tile = |length: f64| {
        let trees = format!(
            "<object id='a' type='tree' s='0' t='9' height='8'><repeat s='0' length='{length}' distance='1'/></object>"
        );
        tiles(&Road::new("1").objects(&trees).map()).remove(0)
    };
    let (few, many) = (tile(9.0), tile(99.0));
    assert_eq!(many.instances.len() - few.instances.len(), 90);
    assert_eq!(many.surface_vertices.len(), few.surface_vertices.len());
}

#[test]
fn a_repeat_that_asks_for_billions_costs_only_itself() {
    let objects =
        "<object id='a' s='0' t='9' radius='1' height='1'><repeat s='0' length='100' distance='1e-9'/></object>
        <object id='b' s='50' t='9' length='2' width='2' height='1'/>";
    let text = Road::new("1").objects(objects).document();
    assert_eq!(rules(&text), ["limit.exceeded"]);
    Obj::of(&open(text)).assert_spans("object:", [[49.0, 8.0, 0.0], [51.0, 10.0, 1.0]], 1e-4);
}

#[test]
fn an_outline_costs_the_square_of_its_corners() {
    let corner = |index| {
        let (v, u) = (2.4 * f64::from(index)).sin_cos();
        format!("<cornerLocal u='{u}' v='{v}' z='0' height='3'/>")
    };
    let outline = format!("<outline>{}</outline>", (0..4000).map(corner).collect::<String>());
    let object = format!("<object id='a' s='0' t='9'><repeat s='0' length='100' distance='5'/>{outline}</object>");
    assert!(Road::new("1").objects(&object).map().network().objects[0].parts().is_empty());
}

#[test]
fn heights_count_from_the_reference_line_on_a_bank_and_paint_stays_on_the_road() {
    let corners = [[60.0, -9.0], [64.0, -9.0], [64.0, -6.0], [60.0, -6.0]];
    let objects = format!(
        "<object id='box' s='20' t='-10' zOffset='1' length='2' width='2' height='3'/>
         <object id='rail' s='30' t='8' width='1' height='1'><repeat length='10' distance='0' zOffsetStart='2'/></object>
         <object id='house' type='building' s='60' t='-9'>{}</object>
         <object id='paint' type='roadMark' s='80' t='0' zOffset='0' length='2' width='6'/>",
        outline("", "cornerRoad", &corners, 6.0)
    );
    let roll = 0.1_f64;
    let road = Road::new("1").elevation(5.0, 0.0).lateral(&linear("superelevation", 0.0, roll, 0.0));
    let mesh = Obj::of(&road.objects(&objects).map());
    let y = |t: f64| t * roll.cos();
    mesh.assert_spans("object:box", [[19.0, y(-10.0) - 1.0, 6.0], [21.0, y(-10.0) + 1.0, 9.0]], 1e-4);
    mesh.assert_spans("object:house", [[60.0, y(-9.0), 5.0], [64.0, y(-6.0), 11.0]], 1e-4);
    assert_near(*mesh.heights("object:rail", 35.0, y(8.0)).last().unwrap(), 8.0, 1e-4);
    for y in [-2.5, 2.5] {
        assert_near(mesh.heights("object:paint", 80.0, y)[0], 5.0 + y * roll.tan(), 0.01);
    }
}

#[test]
fn an_inner_outline_is_a_hole_unless_it_is_filled_or_lies_beyond_the_outer_one() {
    let square = |half: f64| [[-half, -half], [half, -half], [half, half], [-half, half]];
    let heights_in_middle = |kind: &str, [outer, inner]: [(&str, f64); 2]| {
        let [outer, inner] = [(outer, "true", 5.0), (inner, "false", 2.0)].map(|((more, height), is_outer, half)| {
            outline(&format!("outer='{is_outer}' {more}"), "cornerLocal", &square(half), height)
        });
        let mesh = mesh_of(&format!(
            "<object id='a' type='{kind}' s='30' t='20'><outlines>{inner}{outer}</outlines></object>"
        ));
        assert!((0..10).any(|step| !mesh.heights("object:a", 25.3 + 0.3 * f64::from(step), 24.0).is_empty()));
        let middle = (0..10)
            .flat_map(|step| mesh.heights("object:a", 29.0 + 0.2 * f64::from(step), 19.0 + 0.2 * f64::from(step)));
        middle.reduce(f64::max)
    };
    assert_eq!(heights_in_middle("building", [("", 6.0), ("", 6.0)]), None);
    assert_eq!(heights_in_middle("roadMark", [("fillType='paint'", 0.0), ("", 0.0)]), None);
    assert_eq!(heights_in_middle("crosswalk", [("", 0.0), ("", 0.0)]), None);
    assert_near(heights_in_middle("trafficIsland", [("", 0.3), ("fillType='grass'", 0.2)]).unwrap(), 0.2, 1e-6);
    assert_near(heights_in_middle("building", [("", 6.0), ("", 20.0)]).unwrap(), 20.0, 1e-6);
}
