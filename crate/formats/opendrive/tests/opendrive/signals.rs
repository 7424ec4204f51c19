use glam::DVec3;
use roadlens_network::{Face, Model, Part, Prop};
use roadlens_scene::Camera;
use roadlens_testing::{obj::Obj, xodr::*, *};

fn head(attributes: &str, inside: &str) -> Prop {
    let map = Road::new("1")
        .from(0.0, 0.0, 0.5)
        .signals(&format!("<signal id='7' s='40' t='-5' {attributes}>{inside}</signal>"))
        .map();
    let Part::Prop(head) = &map.network().objects[0].parts()[0] else { panic!("it has no head") };
    head.clone()
}

#[test]
fn a_sign_has_its_size_and_height_and_a_pole_down_to_the_road() {
    let sign = "<signal id='7' s='40' t='-5' zOffset='2' orientation='+' type='206' width='0.8' height='0.8'/>";
    let mesh = Obj::of(&Road::new("1").elevation(3.0, 0.0).signals(sign).map());
    mesh.assert_spans("signal:7", [[40.0, -5.4, 3.0], [40.0, -4.6, 5.8]], 0.1);
}

#[test]
fn a_sign_faces_the_traffic_that_it_is_for_turned_by_its_offset() {
    let facing = |attributes: &str| (head(attributes, "").rotation * DVec3::X).truncate();
    for (attributes, heading) in
        [("orientation='+'", 0.5 + std::f64::consts::PI), ("orientation='-' hOffset='0.25'", 0.75)]
    {
        assert!(facing(attributes).abs_diff_eq(glam::DVec2::from_angle(heading), 1e-9), "{attributes}");
    }
}

#[test]
fn a_code_chooses_the_face_and_an_unknown_one_is_written_out() {
    let model = |attributes: &str| head(attributes, "").model;
    assert_eq!(model("type='274' value='13.89' unit='m/s'"), Model::Sign(Face::Speed(50)));
    assert_eq!(model("type='R2-1' country='US' value='55' unit='mph'"), Model::Sign(Face::AmericanSpeed(55)));
    assert!(matches!(model("type='1.000.002' dynamic='yes'"), Model::Light { lamps: [_, _], .. }));
    let map = Road::new("1").signals("<signal id='7' s='40' t='-5' type='1048' subtype='12'/>").map();
    let is_code = |part: &Part| matches!(part, Part::Prop(prop) if prop.model == Model::Text("1048-12".into()));
    assert!(map.network().objects[0].parts().iter().any(is_code));
}

#[test]
fn a_signal_stands_where_its_physical_position_says() {
    let elsewhere = head("zOffset='2' type='206'", "<positionInertial x='7' y='8' z='3' hdg='0'/>");
    assert_eq!(elsewhere.position, DVec3::new(7.0, 8.0, 3.0));
}

#[test]
fn a_stop_line_is_paint_across_the_lanes_that_it_governs() {
    let mesh =
        Obj::of(&Road::new("1").signals("<signal id='7' s='40' t='0' orientation='+' type='294' width='3'/>").map());
    mesh.assert_spans("signal:7", [[39.8, -4.0, 0.0], [40.2, 0.0, 0.0]], 0.01);
}

#[test]
fn references_validity_and_controllers_lead_to_lanes() {
    let light = "<signal id='7' s='40' t='-6' zOffset='3' dynamic='yes' type='1000001' orientation='+'><dependency id='8'/></signal>
        <signal id='8' s='60' t='6' type='205'><validity fromLane='1' toLane='1'/></signal>";
    let reference = "<signalReference id='7' s='5' t='0' orientation='-'/>";
    let roads = [Road::new("1").signals(light).xml(), Road::new("2").from(0.0, 90.0, 0.0).signals(reference).xml()];
    let map =
        map(&[roads.concat(), "<controller id='3'><control signalId='7'/><control signalId='8'/></controller>".into()]);
    assert_eq!(id_at(&map, 40.0, -6.0), "signal:7");
    assert_eq!(linked(&map, "signal:7", "Governs"), ["1/0/-1", "2/0/1"]);
    assert_eq!(linked(&map, "signal:7", "Depends on"), ["signal:8"]);
    assert_eq!(linked(&map, "signal:7", "Controller"), ["controller:3"]);
    assert_eq!(linked(&map, "controller:3", "Governs"), ["1/0/-1", "1/0/1", "2/0/1"]);
}

#[test]
fn signals_that_share_an_id_can_each_be_picked() {
    let map = Road::new("1")
        .signals(&[10, 20].map(|s| format!("<signal id='0' s='{s}' t='-6' zOffset='2' type='206'/>")).concat())
        .map();
    assert_eq!([10.0, 20.0].map(|x| id_at(&map, x, -6.0)), ["signal:0", "signal:0~2"]);
}

#[test]
fn from_straight_above_a_signal_is_picked_only_near_it() {
    let map = Road::new("1").signals("<signal id='1' s='10' t='-6' zOffset='2' type='206'/>").map();
    let picked = |x, y| {
        let camera = Camera { target: DVec3::new(x, y, 0.0), distance: 200.0, ..Camera::default() };
        map.pick(camera.ray(camera.viewport / 2.0)).map(|found| found.id)
    };
    assert_eq!([picked(10.5, -6.0), picked(13.0, -1.0)], ["signal:1", "1/0/-1"].map(|id| Some(id.to_owned())));
}

#[test]
fn a_signal_lists_the_lanes_that_it_is_applied_to() {
    let sections = [0.0, 50.0].map(|s| section(s, &driving(1, ""), &driving(-1, ""))).concat();
    let signals = "<signal id='border' s='50' t='5' orientation='-' type='274' value='30' unit='km/h'/>
        <signal id='walk' s='20' t='-5' orientation='+' type='1000002' dynamic='yes'/>
        <signal id='stop' s='80' t='-5' orientation='+' type='206'><validity fromLane='-1' toLane='1'/></signal>";
    let map = Road::new("1").lanes(&sections).signals(signals).map();
    let network = map.network();
    let lanes = |at: usize| Vec::from_iter(network.signals[at].lanes.iter().map(|lane| network[*lane].name.as_str()));
    assert_eq!([0, 1, 2].map(lanes), [vec!["1/0/1"], vec![], vec!["1/1/-1"]]);
}
