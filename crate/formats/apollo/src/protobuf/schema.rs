//! The fields of `apollo.hdmap.Map`, up to Apollo 10.

#[derive(Clone, Copy)]
pub enum Type {
    Double,
    Bool,
    Text,
    /// The names have blanks between them, and are in the order of their numbers from 0. A dash stands for no name.
    Enum(&'static str),
    Message(&'static [Field]),
}

/// A field has a number, a name and a type.
pub struct Field(pub u8, pub &'static str, pub Type);

use Type::{Bool, Double, Enum, Message, Text};

pub fn enum_name(names: &'static str, number: usize) -> Option<&'static str> {
    names.split(' ').nth(number).filter(|name| *name != "-")
}

const ID: Type = Message(&[Field(1, "id", Text)]);
const EMPTY: Type = Message(&[]);
const POINT: Type = Message(&[Field(1, "x", Double), Field(2, "y", Double), Field(3, "z", Double)]);
const POINTS: Type = Message(&[Field(1, "point", POINT)]);
const SEGMENT: Type = Message(&[
    Field(1, "line_segment", POINTS),
    Field(6, "s", Double),
    Field(7, "start_position", POINT),
    Field(8, "heading", Double),
    Field(9, "length", Double),
]);
const CURVE: Type = Message(&[Field(1, "segment", SEGMENT)]);

const HEADER: Type = Message(&[
    Field(1, "version", Text),
    Field(2, "date", Text),
    Field(3, "projection", Message(&[Field(1, "proj", Text)])),
    Field(4, "district", Text),
    Field(5, "generation", Text),
    Field(6, "rev_major", Text),
    Field(7, "rev_minor", Text),
    Field(8, "left", Double),
    Field(9, "top", Double),
    Field(10, "right", Double),
    Field(11, "bottom", Double),
    Field(12, "vendor", Text),
]);

const LINES: Type = Enum("UNKNOWN DOTTED_YELLOW DOTTED_WHITE SOLID_YELLOW SOLID_WHITE DOUBLE_YELLOW CURB");
const BOUNDARY: Type = Message(&[
    Field(1, "curve", CURVE),
    Field(2, "length", Double),
    Field(3, "virtual", Bool),
    Field(4, "boundary_type", Message(&[Field(1, "s", Double), Field(2, "types", LINES)])),
]);
const SAMPLE: Type = Message(&[Field(1, "s", Double), Field(2, "width", Double)]);
const LANE: Type = Message(&[
    Field(1, "id", ID),
    Field(2, "central_curve", CURVE),
    Field(3, "left_boundary", BOUNDARY),
    Field(4, "right_boundary", BOUNDARY),
    Field(5, "length", Double),
    Field(6, "speed_limit", Double),
    Field(7, "overlap_id", ID),
    Field(8, "predecessor_id", ID),
    Field(9, "successor_id", ID),
    Field(10, "left_neighbor_forward_lane_id", ID),
    Field(11, "right_neighbor_forward_lane_id", ID),
    Field(12, "type", Enum("- NONE CITY_DRIVING BIKING SIDEWALK PARKING SHOULDER SHARED")),
    Field(13, "turn", Enum("- NO_TURN LEFT_TURN RIGHT_TURN U_TURN")),
    Field(14, "left_neighbor_reverse_lane_id", ID),
    Field(15, "right_neighbor_reverse_lane_id", ID),
    Field(16, "junction_id", ID),
    Field(17, "left_sample", SAMPLE),
    Field(18, "right_sample", SAMPLE),
    Field(19, "direction", Enum("- FORWARD BACKWARD BIDIRECTION")),
    Field(20, "left_road_sample", SAMPLE),
    Field(21, "right_road_sample", SAMPLE),
    Field(22, "self_reverse_lane_id", ID),
]);

const LAMPS: Type = Enum(
    "- UNKNOWN CIRCLE ARROW_LEFT ARROW_FORWARD ARROW_RIGHT ARROW_LEFT_AND_FORWARD ARROW_RIGHT_AND_FORWARD ARROW_U_TURN",
);
const SIGNAL: Type = Message(&[
    Field(1, "id", ID),
    Field(2, "boundary", POINTS),
    Field(3, "subsignal", Message(&[Field(1, "id", ID), Field(2, "type", LAMPS), Field(3, "location", POINT)])),
    Field(4, "overlap_id", ID),
    Field(5, "type", Enum("- UNKNOWN MIX_2_HORIZONTAL MIX_2_VERTICAL MIX_3_HORIZONTAL MIX_3_VERTICAL SINGLE")),
    Field(6, "stop_line", CURVE),
    Field(7, "sign_info", Message(&[Field(1, "type", Enum("None NO_RIGHT_TURN_ON_RED"))])),
]);
const STOP_SIGN: Type = Message(&[
    Field(1, "id", ID),
    Field(2, "stop_line", CURVE),
    Field(3, "overlap_id", ID),
    Field(4, "type", Enum("UNKNOWN ONE_WAY TWO_WAY THREE_WAY FOUR_WAY ALL_WAY")),
]);

const ON_LANE: Type = Message(&[
    Field(1, "start_s", Double),
    Field(2, "end_s", Double),
    Field(3, "is_merge", Bool),
    Field(4, "region_overlap_id", ID),
]);
const OVERLAP_OBJECT: Type = Message(&[
    Field(1, "id", ID),
    Field(3, "lane_overlap_info", ON_LANE),
    Field(4, "signal_overlap_info", EMPTY),
    Field(5, "stop_sign_overlap_info", EMPTY),
    Field(6, "crosswalk_overlap_info", Message(&[Field(1, "region_overlap_id", ID)])),
    Field(7, "junction_overlap_info", EMPTY),
    Field(8, "yield_sign_overlap_info", EMPTY),
    Field(9, "clear_area_overlap_info", EMPTY),
    Field(10, "speed_bump_overlap_info", EMPTY),
    Field(11, "parking_space_overlap_info", EMPTY),
    Field(12, "pnc_junction_overlap_info", EMPTY),
    Field(13, "rsu_overlap_info", EMPTY),
    Field(14, "area_overlap_info", EMPTY),
    Field(15, "barrier_gate_overlap_info", EMPTY),
]);
const REGION: Type = Message(&[Field(1, "id", ID), Field(2, "polygon", POINTS)]);

const EDGE: Type =
    Message(&[Field(1, "curve", CURVE), Field(2, "type", Enum("UNKNOWN NORMAL LEFT_BOUNDARY RIGHT_BOUNDARY"))]);
const EDGES: Type = Message(&[Field(1, "edge", EDGE)]);
const SECTION: Type = Message(&[
    Field(1, "id", ID),
    Field(2, "lane_id", ID),
    Field(3, "boundary", Message(&[Field(1, "outer_polygon", EDGES), Field(2, "hole", EDGES)])),
]);
const ROAD: Type = Message(&[
    Field(1, "id", ID),
    Field(2, "section", SECTION),
    Field(3, "junction_id", ID),
    Field(4, "type", Enum("UNKNOWN HIGHWAY CITY_ROAD PARK")),
]);

const PASSAGE: Type = Message(&[
    Field(1, "id", ID),
    Field(2, "signal_id", ID),
    Field(3, "yield_id", ID),
    Field(4, "stop_sign_id", ID),
    Field(5, "lane_id", ID),
    Field(6, "type", Enum("UNKNOWN ENTRANCE EXIT")),
]);
const PASSAGES: Type = Message(&[Field(1, "id", ID), Field(2, "passage", PASSAGE)]);
const AREA: Type = Message(&[
    Field(1, "id", ID),
    Field(2, "type", Enum("- Driveable UnDriveable Custom1 Custom2 Custom3")),
    Field(3, "polygon", POINTS),
    Field(4, "overlap_id", ID),
    Field(5, "name", Text),
]);
const BARRIER_GATE: Type = Message(&[
    Field(1, "id", ID),
    Field(2, "type", Enum("- ROD FENCE ADVERTISING TELESCOPIC OTHER")),
    Field(3, "polygon", POINTS),
    Field(4, "stop_line", CURVE),
    Field(5, "overlap_id", ID),
]);

macro_rules! polygon {
    ($($more:expr)?) => {
        Message(&[Field(1, "id", ID), Field(2, "polygon", POINTS), Field(3, "overlap_id", ID), $($more)?])
    };
}

pub static MAP: &[Field] = &[
    Field(1, "header", HEADER),
    Field(2, "crosswalk", polygon!()),
    Field(3, "junction", polygon!(Field(4, "type", Enum("UNKNOWN IN_ROAD CROSS_ROAD FORK_ROAD MAIN_SIDE DEAD_END")))),
    Field(4, "lane", LANE),
    Field(5, "stop_sign", STOP_SIGN),
    Field(6, "signal", SIGNAL),
    Field(7, "yield", Message(&[Field(1, "id", ID), Field(2, "stop_line", CURVE), Field(3, "overlap_id", ID)])),
    Field(
        8,
        "overlap",
        Message(&[Field(1, "id", ID), Field(2, "object", OVERLAP_OBJECT), Field(3, "region_overlap", REGION)]),
    ),
    Field(9, "clear_area", Message(&[Field(1, "id", ID), Field(2, "overlap_id", ID), Field(3, "polygon", POINTS)])),
    Field(10, "speed_bump", Message(&[Field(1, "id", ID), Field(2, "overlap_id", ID), Field(3, "position", CURVE)])),
    Field(11, "road", ROAD),
    Field(12, "parking_space", polygon!(Field(4, "heading", Double))),
    Field(13, "pnc_junction", polygon!(Field(4, "passage_group", PASSAGES))),
    Field(14, "rsu", Message(&[Field(1, "id", ID), Field(2, "junction_id", ID), Field(3, "overlap_id", ID)])),
    Field(15, "ad_area", AREA),
    Field(16, "barrier_gate", BARRIER_GATE),
];
