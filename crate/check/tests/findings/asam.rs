use roadlens_check::Severity::*;

use super::*;

/// The rule fires from the revision in its id on, and not in the one before.
#[track_caller]
fn assert_from(minor: u8, rule: &str, text: &str) {
    let id = format!("asam.net:xodr:1.{minor}.0:{rule}");
    let fires = |minor| findings(in_revision(minor, text)).iter().any(|finding| finding.rule == id);
    assert!(fires(minor), "no {id} in {:#?}", findings(in_revision(minor, text)));
    assert!(minor == 0 || !fires(minor - 1), "{id} fires too early");
}

fn param_poly3(coefficients: &str, range: &str) -> String {
    let shape = format!("<paramPoly3 aU='0' cU='0' dU='0' bV='0' cV='0' dV='0' {coefficients} pRange='{range}'/>");
    Road::new("1").shape(&shape, 100.0).document()
}

/// Road 1 leads into junction 9, whose connecting road is 2.
fn junction(connections: &[&str]) -> String {
    let connection = |attributes: &&str| format!("<connection {attributes}><laneLink from='-1' to='-1'/></connection>");
    let junction =
        format!("<junction id='9'>{}</junction></OpenDRIVE>", connections.iter().map(connection).collect::<String>());
    let roads = two_roads(|road| road.right(&driving(-1, "")), |road| road.attributes("junction='9'"));
    roads
        .replace("'road' elementId='2' contactPoint='start'", "'junction' elementId='9'")
        .replace("</OpenDRIVE>", &junction)
}

const ONWARD: &str = "incomingRoad='1' connectingRoad='2' contactPoint='start'";

#[test]
fn the_document() {
    assert_from(0, "xml.valid_xml_document", "<OpenDRIVE><road></OpenDRIVE>");
    assert_from(0, "xml.root_tag_is_opendrive", "<Roads/>");
    assert_from(0, "xml.fileheader_is_present", "<OpenDRIVE/>");
    assert_from(0, "xml.version_is_defined", "<OpenDRIVE><header revMajor='1'/></OpenDRIVE>");
}

#[test]
fn the_reference_line() {
    let earlier = "<geometry s='-5' x='-5' y='0' hdg='0' length='5'><line/></geometry></planView>";
    let unsorted = Road::new("1").document().replace("</planView>", earlier);
    assert_from(4, "road.geometry.elem_asc_order", &unsorted);
    assert_from(7, "performance.avoid_redundant_info", &unsorted);
    assert_eq!(rules(param_poly3("aV='0' bU='100'", "normalized")), [""; 0]);
    assert_eq!(rules(param_poly3("aV='0' bU='1'", "arcLength")), [""; 0]);
    assert_from(7, "road.geometry.paramPoly3.valid_parameters", &param_poly3("aV='1' bU='100'", "normalized"));
    assert_from(7, "road.geometry.parampoly3.arclength_range", &param_poly3("aV='0' bU='2'", "arcLength"));
    let short = param_poly3("aV='0' bU='90'", "normalized");
    assert_from(7, "road.geometry.parampoly3.normalized_range", &short);
    assert_from(7, "road.geometry.parampoly3.length_match", &short);
    assert_says(&short, "length_match", Warning, "90.0000 m long");
}

#[test]
fn lanes() {
    let right = |lanes: [String; 2]| Road::new("1").right(&lanes.concat()).document();
    let borders =
        |outer| right([(-1, -4.0), (-2, outer)].map(|(id, t)| lane(id, "driving", &linear("border", 0.0, t, 0.0))));
    assert_eq!(rules(borders(-7.0)), [""; 0]);
    assert_from(4, "road.lane.border.overlap_with_inner_lanes", &borders(-3.0));
    let level = |id| driving(id, "").replace("type=", "level='true' type=");
    assert_eq!(rules(right([driving(-1, ""), level(-2)])), [""; 0]);
    assert_from(7, "road.lane.level_true_one_side", &right([level(-1), driving(-2, "")]));
    let access = |s| {
        right([
            driving(-1, &format!("<access sOffset='0' rule='deny'/><access sOffset='{s}' rule='allow'/>")),
            String::new(),
        ])
    };
    assert_eq!(rules(access(5)), [""; 0]);
    assert_from(7, "road.lane.access.no_mix_of_deny_or_allow", &access(0));
}

#[test]
fn links() {
    assert_from(4, "road.lane.link.lanes_across_lane_sections", &sound().replace("<predecessor id='-1'/>", ""));
    let taper = |end, a, b| lane(-1, "driving", &(linear("width", 0.0, a, b) + &lane_link(end, -1)));
    let pinched = two_roads(
        |road| road.right(&taper("successor", 4.0, -0.04)),
        |road| road.right(&taper("predecessor", 0.0, 0.04)),
    );
    assert_from(4, "road.lane.link.new_lane_appear", &pinched);
    assert_from(7, "road.lane.link.zero_width_at_start", &pinched);
    assert_from(7, "road.lane.link.zero_width_at_end", &pinched);
    let apart = two_roads(|road| road, |road| road.from(100.0, 0.2, 0.0));
    assert_from(7, "road.geometry.contact_point", &apart);
    assert_from(7, "lane_smoothness.contact_point_no_horizontal_gaps", &apart);
    let third = Road::new("3").with(&road_link("successor", "2", "start")).xml() + "</OpenDRIVE>";
    assert_from(4, "road.linkage.is_junction_needed", &sound().replace("</OpenDRIVE>", &third));
}

#[test]
fn junctions() {
    assert_eq!(rules(junction(&[ONWARD])), [""; 0]);
    let from_inside = junction(&[&ONWARD.replace("incomingRoad='1'", "incomingRoad='2'")]);
    assert_from(4, "junctions.connection.connect_road_no_incoming_road", &from_inside);
    assert_from(7, "junctions.connection.start_along_linkage", &from_inside);
    let turned = from_inside.replace("<predecessor elementType", "<successor elementType").replace("'start'", "'end'");
    assert_from(7, "junctions.connection.end_opposite_linkage", &turned);
    let twice = junction(&[ONWARD, ONWARD]);
    assert_from(7, "junctions.connection.one_connection_element", &twice);
    assert_from(8, "junctions.connection.one_link_to_incoming", &twice);
    assert_eq!(rules(twice), ["junctions.connection.one_link_to_incoming"]);
}
