use roadlens_edit::{Edit, MarkingStyle};

use super::{edited, link, refusal};
use roadlens_testing::{
    SAMPLE_TOWN, lane_named, open, rules,
    xodr::{Road, document, driving, lane_link, road_link, section},
};

fn successors(text: &str, lane: &str) -> Vec<String> {
    lane_named(&open(text), lane).successors
}

#[test]
fn a_limit_replaces_the_lanes_own_records() {
    let limit = |limit| Edit::SpeedLimit { lane: "1/0/-1".into(), limit };
    let road = |inside: &str| Road::new("1").right(&driving(-1, inside)).document();
    let old = road("<speed sOffset='0' max='9'/><speed sOffset='50' max='5'/><userData/>");
    assert_eq!(edited(&old, limit(Some(72.0))), road("<speed sOffset='0' max='72' unit=\"km/h\"/><userData/>"));
    assert_eq!(edited(&old, limit(None)), road("<userData/>"));
    assert_eq!(
        edited(&road("<height/>"), limit(Some(7.5))),
        road(r#"<speed sOffset="0" max="7.5" unit="km/h"/><height/>"#)
    );
    assert!(refusal(&old, limit(Some(f64::NAN))).contains("above 0"));
}

#[test]
fn a_marking_goes_to_the_lane_whose_edge_it_is() {
    let marks = "<roadMark sOffset='0' type='broken' width='0'><type><line length='1' space='1'/></type></roadMark>";
    let text = Road::new("1").lanes(&section(0.0, &[driving(2, ""), driving(1, marks)].concat(), "")).document();
    let changed =
        edited(&text, Edit::Marking { lane: "1/0/2".into(), is_left: true, style: MarkingStyle::DoubleYellow });
    let new = r#"<roadMark sOffset='0' type='solid solid' width='0.12' color="yellow" laneChange="none"></roadMark>"#;
    assert_eq!(changed, text.replace(marks, new));
    let markings = |lane| open(&changed).editing().editable(lane).unwrap().lane.unwrap().markings;
    assert_eq!(markings("1/0/1"), [Some(MarkingStyle::None), Some(MarkingStyle::DoubleYellow)]);
}

#[test]
fn roads_that_had_no_link_get_all_that_they_need() {
    let text =
        document(&[Road::new("a&amp;b").xml(), Road::new("2").from(200.0, 0.0, std::f64::consts::PI).xml()].concat());
    let linked = edited(&text, link("a&b/0/-1", "2/0/1", true));
    assert_eq!(successors(&linked, "a&b/0/-1"), ["2/0/1"]);
    assert_eq!(linked.matches("contactPoint=\"end\"").count(), 2);
    assert_eq!(linked.matches("<link><successor id=").count(), 2);
    assert!(successors(&edited(&linked, link("a&b/0/-1", "2/0/1", false)), "a&b/0/-1").is_empty());
    assert_eq!(refusal(&text, link("a&b/0/-1", "2/0/-1", true)), "a&b/0/-1 and 2/0/-1 both end there");

    let third = linked.replace("</OpenDRIVE>", &(Road::new("3").from(100.0, 0.0, 0.0).xml() + "</OpenDRIVE>"));
    assert!(refusal(&third, link("a&b/0/-1", "3/0/-1", true)).contains("leads to road 2 already"));
}

#[test]
fn a_ring_is_linked_to_itself() {
    let ring = edited(&Road::new("1").arc(0.1, 20.0 * std::f64::consts::PI).document(), link("1/0/-1", "1/0/-1", true));
    assert_eq!(successors(&ring, "1/0/-1"), ["1/0/-1"]);
    assert!(ring.contains(r#"<link><predecessor id="-1"/><successor id="-1"/></link>"#));
}

#[test]
fn a_direct_junction_gets_a_connection() {
    let to_junction = |end: &str| format!("<link><{end} elementType='junction' elementId='9'/></link>");
    let roads = [
        Road::new("1").with(&to_junction("successor")),
        Road::new("2").from(100.0, 0.0, 0.0).with(&to_junction("predecessor")),
    ];
    let text = document(&(roads.map(Road::xml).concat() + "<junction id='9' type='direct'/>"));
    let linked = edited(&text, link("2/0/1", "1/0/1", true));
    assert!(linked.contains(
        r#"<connection id="0" incomingRoad="2" linkedRoad="1" contactPoint="end"><laneLink from="1" to="1"/>"#
    ));
    assert_eq!(successors(&linked, "2/0/1"), ["1/0/1"]);
    assert!(refusal(&text.replace(" type='direct'", ""), link("2/0/1", "1/0/1", true)).contains("a connecting road"));
}

#[test]
fn links_of_the_sample_town_are_broken_and_made_again_with_no_new_fault() {
    let (town, faults) = (open(SAMPLE_TOWN), rules(SAMPLE_TOWN));
    let network = town.network();
    let driven = network.directed_lanes().filter(|directed_lane| network[directed_lane.lane].is_drivable());
    let links = driven.flat_map(|from| {
        network
            .successors(from)
            .map(move |to| [from, to].map(|directed_lane| network.directed_lane_name(directed_lane)))
    });
    for [from, to] in links.step_by(9) {
        let mut before = lane_named(&town, &from).successors;
        let broken = edited(SAMPLE_TOWN, link(&from, &to, false));
        assert_eq!(
            successors(&broken, &from),
            before.iter().filter(|other| **other != to).cloned().collect::<Vec<_>>()
        );
        let mended = edited(&broken, link(&from, &to, true));
        let mut after = successors(&mended, &from);
        [&mut before, &mut after].into_iter().for_each(|lanes| lanes.sort());
        assert_eq!((after, rules(&mended)), (before, faults.clone()), "{from} to {to}");
    }
}

/// Road 1 leads into road 2, and both have lanes -1 and -2. `link` is that of lane -1 of road 1.
fn two_roads(next: &str, link: &str) -> String {
    let lanes = |inside: &str| driving(-1, inside) + &driving(-2, "");
    let first = Road::new("1").with(&road_link("successor", next, "start")).right(&lanes(link));
    let second = Road::new("2").from(100.0, 0.0, 0.0).with(&road_link("predecessor", "1", "end")).right(&lanes(""));
    document(&(first.xml() + &second.xml()))
}

#[test]
fn a_mended_link_takes_the_place_of_the_wrong_one() {
    for (next, wrong) in [("2", -7), ("2", -2), ("99", -1)] {
        let broken = two_roads(next, &lane_link("successor", wrong));
        let mended = edited(&broken, link("1/0/-1", "2/0/-1", true));
        assert_eq!(successors(&mended, "1/0/-1"), ["2/0/-1"]);
        assert_eq!([mended.matches("<successor id").count(), mended.matches("<successor element").count()], [1, 1]);
        assert!(!rules(&mended).contains(&"link.dangling"), "{mended}");
    }
    // A second link is kept where the first one is sound.
    let forked = edited(&two_roads("2", &lane_link("successor", -1)), link("1/0/-1", "2/0/-2", true));
    assert_eq!(successors(&forked, "1/0/-1"), ["2/0/-1", "2/0/-2"]);
}

#[test]
fn a_mended_connection_loses_its_wrong_lane_link() {
    let to_junction = |end: &str| format!("<link><{end} elementType='junction' elementId='9'/></link>");
    let lanes = driving(-1, "") + &driving(-2, "");
    let roads = [
        Road::new("1").with(&to_junction("successor")).right(&lanes),
        Road::new("2").from(100.0, 0.0, 0.0).with(&to_junction("predecessor")).right(&lanes),
    ];
    let roads = roads.map(Road::xml).concat();
    let with = |link: &str| {
        let connection =
            format!("<connection incomingRoad='1' linkedRoad='2' contactPoint='start'>{link}</connection>");
        document(&format!("{roads}<junction id='9' type='direct'>{connection}</junction>"))
    };
    for wrong in ["<laneLink from='-1' to='-7'/>", "<laneLink from='-1' to='-2'/>", "<laneLink from='-7' to='-1'/>"] {
        assert_eq!(edited(&with(wrong), link("1/0/-1", "2/0/-1", true)), with(r#"<laneLink from="-1" to="-1"/>"#));
    }
}

#[test]
fn new_xml_follows_the_files_indentation() {
    let indented = |text: &str, step: &str, end: &str| {
        let mut depth = 0;
        let line = |tag: &str| {
            depth -= usize::from(tag.starts_with("</"));
            let line = step.repeat(depth) + tag + end;
            depth += usize::from(!tag.starts_with("</") && !tag.ends_with("/>"));
            line
        };
        text.replace('\n', "").split_inclusive('>').map(line).collect::<String>()
    };
    let unlinked = document(&(Road::new("1").xml() + &Road::new("2").from(100.0, 0.0, 0.0).xml()));
    for text in [unlinked, two_roads("2", "<link/>")] {
        let mend = |text: &str| edited(text, link("1/0/-1", "2/0/-1", true));
        for (step, end) in [("    ", "\n"), ("\t", "\r\n"), (" ", "\n"), ("", "\n")] {
            assert_eq!(mend(&indented(&text, step, end)), indented(&mend(&text), step, end));
        }
    }
}
