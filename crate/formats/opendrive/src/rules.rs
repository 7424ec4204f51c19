pub(crate) use roadlens_network::rules::UNUSED_SIGNAL;
pub(crate) use roadlens_source::rules::*;

roadlens_source::define_rules! {
    REVISION = "header.revision", "Unknown revision";
    NO_ROADS = "map.empty", "Map without roads";
    NO_GEOMETRY = "road.no-geometry", "Road without a reference line";
    TINY = "road.tiny", "Road or section of almost no length";
    EMPTY_GEOMETRY = "geometry.empty", "Geometry without length";
    NO_SHAPE = "geometry.no-shape", "Geometry without a shape";
    IMPLAUSIBLE = "value.implausible", "Implausible size";
    UNSORTED = "record.unsorted", "Records out of order";
    UNUSED = "record.unused", "Record that has no effect";
    OFF_RANGE = "record.off-range", "Record outside its road or section";
    LANE_SIDE = "lane.side", "Lane on the wrong side";
    LANE_IDS = "lane.numbering", "Lanes not numbered outward from 0";
    NEGATIVE_WIDTH = "lane.negative-width", "Negative lane width";
    TRAVEL_DIRECTION = "lane.travel-direction", "Direction known only from vendor data";
    SOLID_LINE = "marking.solid-allows-change", "Solid line that allows a lane change";
    CONDITIONAL_SIGN = "signal.conditional", "Sign that does not always hold";
    MID_ROAD = "link.mid-road", "Link into the middle of a road that cannot be driven";
    CONTACT_POINT = "link.contact-point", "Missing or wrong contact point";
    EMPTY_JUNCTION = "junction.empty", "Junction without connections";
    GAP = "continuity.gap", "Gap in a reference line";
    KINK = "continuity.kink", "Kink in a reference line";
    CURVATURE_JUMP = "continuity.curvature", "Jump in curvature";
    LENGTH = "continuity.length", "Lengths that disagree";
}
