//! The rules of ASAM's checker, under its ids. Each id names the first revision that its rule applies to.

use roadlens_source::Rule;

roadlens_source::define_rules! {
    WELL_FORMED = "asam.net:xodr:1.0.0:xml.valid_xml_document", "XML is not well formed";
    ROOT = "asam.net:xodr:1.0.0:xml.root_tag_is_opendrive", "Root is not OpenDRIVE";
    HEADER = "asam.net:xodr:1.0.0:xml.fileheader_is_present", "No header";
    VERSION = "asam.net:xodr:1.0.0:xml.version_is_defined", "No revision";
    GEOMETRY_ORDER = "asam.net:xodr:1.4.0:road.geometry.elem_asc_order", "Geometries out of order";
    BORDER_OVERLAP = "asam.net:xodr:1.4.0:road.lane.border.overlap_with_inner_lanes", "Border inside an inner lane";
    BOTH_WAYS = "asam.net:xodr:1.4.0:road.lane.link.lanes_across_lane_sections", "One-sided lane link";
    NEW_LANE = "asam.net:xodr:1.4.0:road.lane.link.new_lane_appear", "Link to a lane that is just appearing";
    JUNCTION_NEEDED = "asam.net:xodr:1.4.0:road.linkage.is_junction_needed", "Several roads meet without a junction";
    INCOMING = "asam.net:xodr:1.4.0:junctions.connection.connect_road_no_incoming_road", "Connecting road as incoming road";
    START_LINKAGE = "asam.net:xodr:1.7.0:junctions.connection.start_along_linkage", "Connecting road starts elsewhere";
    END_LINKAGE = "asam.net:xodr:1.7.0:junctions.connection.end_opposite_linkage", "Connecting road ends elsewhere";
    ONE_CONNECTION = "asam.net:xodr:1.7.0:junctions.connection.one_connection_element", "Connecting road used twice";
    NO_GAPS = "asam.net:xodr:1.7.0:lane_smoothness.contact_point_no_horizontal_gaps", "Lanes that do not fit together";
    REDUNDANT = "asam.net:xodr:1.7.0:performance.avoid_redundant_info", "Redundant record";
    CONTACT = "asam.net:xodr:1.7.0:road.geometry.contact_point", "Reference lines that do not meet";
    ALIGNED = "asam.net:xodr:1.7.0:road.geometry.paramPoly3.valid_parameters", "paramPoly3 off its start";
    ARC_RANGE = "asam.net:xodr:1.7.0:road.geometry.parampoly3.arclength_range", "paramPoly3 off its arc length";
    UNIT_RANGE = "asam.net:xodr:1.7.0:road.geometry.parampoly3.normalized_range", "paramPoly3 off its range";
    CURVE_LENGTH = "asam.net:xodr:1.7.0:road.geometry.parampoly3.length_match", "paramPoly3 off its length";
    ACCESS = "asam.net:xodr:1.7.0:road.lane.access.no_mix_of_deny_or_allow", "Access both allowed and denied";
    LEVEL = "asam.net:xodr:1.7.0:road.lane.level_true_one_side", "Level lane beside one that is not";
    ZERO_AT_START = "asam.net:xodr:1.7.0:road.lane.link.zero_width_at_start", "Link at a start of no width";
    ZERO_AT_END = "asam.net:xodr:1.7.0:road.lane.link.zero_width_at_end", "Link at an end of no width";
    ONE_LINK = "asam.net:xodr:1.8.0:junctions.connection.one_link_to_incoming", "Connection repeated or against traffic";
}

/// Returns whether a rule holds for revision 1.`minor`. All but ASAM's hold for every revision.
pub(crate) fn applies(rule: Rule, minor: u8) -> bool {
    let first = rule.id.strip_prefix("asam.net:xodr:1.").and_then(|rest| rest.split('.').next()?.parse().ok());
    first.is_none_or(|first: u8| first <= minor) && !(rule == ONE_CONNECTION && minor > 7)
}
