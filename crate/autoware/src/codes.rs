//! The validator's codes and severities, with titles of our own. Codes that it lists but never gives are left out.

use roadlens_source::{Rule, Severity};

pub type Code = (Rule, Severity);

/// Defines an array of codes for each family, and `ALL`.
macro_rules! families {
    ($($name:ident = $family:literal { $($number:literal, $severity:ident, $title:literal;)* })*) => {
        $(pub const $name: [Code; [$($number),*].len()] = [$((
            Rule { id: concat!("autoware:", $family, "-", $number), title: $title },
            Severity::$severity,
        )),*];)*
        pub const ALL: &[&[Code]] = &[$(&$name),*];
    };
}

families! {
    BORDER_SHARING = "Lane.BorderSharing" {
        "001", Error, "Neighbours with a border each";
        "002", Error, "Border that lies along a part of another";
    }
    LOCAL_COORDINATES = "Lane.LocalCoordinatesDeclaration" {
        "001", Error, "Point without the local coordinates that others have";
        "002", Error, "Point with local_x alone";
        "003", Error, "Point with local_y alone";
    }
    CENTERLINE = "Lane.CenterlineGeometry" {
        "001", Error, "Centre line that misses an end of its lanelet";
        "002", Error, "Centre line that leaves its lanelet";
    }
    LONGITUDINAL = "Lane.LongitudinalSubtypeConnection" {
        "001", Error, "Crosswalk or walkway with a successor";
        "002", Error, "Successor of another subtype";
    }
    LATERAL = "Lane.LateralSubtypeConnection" {
        "001", Error, "Border shared by subtypes that may not touch";
    }
    LANE_CHANGE = "Lane.LaneChangeAttribute" {
        "001", Error, "Line between road lanelets without lane_change";
        "002", Error, "lane_change that is neither yes nor no";
    }
    LANELET_GEOMETRY = "Lane.LaneletGeometry" {
        "001", Error, "Point in both bounds of a lanelet";
    }
    SPEED_LIMIT = "Lane.SpeedLimitValidity" {
        "001", Error, "Speed limit that is no number above 0";
        "002", Error, "Speed limit outside 1 to 80 km/h";
    }
    ROAD_TAGS = "Lane.RoadLaneletAttribute" {
        "001", Error, "Road that is neither urban nor private";
        "002", Error, "Road that is not tagged as one-way";
    }
    SHOULDER = "Lane.RoadShoulder" {
        "001", Error, "Shoulder without a neighbour";
        "003", Error, "Shoulder whose outer bound is no road border";
    }
    PEDESTRIAN_LANE = "Lane.PedestrianLane" {
        "001", Error, "Pedestrian lane without a neighbour";
        "002", Error, "Pedestrian lane that is not beside a road";
        "003", Error, "Pedestrian lane whose outer bound is no road border";
    }
    WALKWAY = "Lane.WalkwayIntersection" {
        "001", Error, "Walkway that crosses no road";
        "002", Error, "Walkway that ends within 3 m of its road";
    }
    UNUSED_STOP_LINE = "StopLine.MissingRegulatoryElements" {
        "001", Error, "Stop line in no regulatory element";
    }
    SIGN = "StopLine.RegulatoryElementDetailsForTrafficSigns" {
        "001", Error, "Sign's element without a sign";
        "002", Error, "Sign that is no stop sign";
        "003", Error, "Sign's element without a stop line";
        "004", Error, "Sign's line without the subtype stop_line";
        "005", Warning, "Sign's element that spreads over 200 m";
    }
    DANGLING_AREA = "Intersection.IntersectionAreaDanglingReference" {
        "001", Error, "Tag that names no intersection area";
    }
    TURN_DIRECTION = "Intersection.TurnDirectionTagging" {
        "001", Error, "Lanelet in an intersection without turn_direction";
        "002", Error, "Unknown turn_direction";
    }
    AREA_SHAPE = "Intersection.IntersectionAreaValidity" {
        "001", Error, "Intersection area that is no simple polygon";
    }
    AREA_POINTS = "Intersection.IntersectionAreaSegmentType" {
        "001", Error, "Intersection area with points of its own";
    }
    AREA_TAG = "Intersection.IntersectionAreaTagging" {
        "001", Error, "Lanelet in an intersection area that names none";
        "002", Error, "Lanelet that names another intersection area";
        "003", Error, "Lanelet that sticks out of its intersection area";
        "004", Error, "Lanelet with turn_direction that names no intersection area";
    }
    DIVISION = "Intersection.LaneletDivision" {
        "001", Error, "Way through an intersection in several lanelets";
    }
    BORDER_TYPE = "Intersection.LaneletBorderType" {
        "001", Error, "Bound in an intersection that is neither virtual nor a road border";
    }
    TURN_SIGNAL = "Intersection.TurnSignalDistanceOverlap" {
        "001", Error, "Opposite turns within the distance of a turn signal";
    }
    ROAD_MARKING = "Intersection.RoadMarkings" {
        "001", Error, "Road marking's element that does not refer to one line alone";
        "002", Error, "Road marking that is no stop line";
    }
    WITH_LIGHTS = "Intersection.RightOfWayWithTrafficLights" {
        "001", Error, "Turn at a light without a right of way";
        "002", Error, "Turn at a light with several rights of way";
        "003", Error, "Right of way at a light that is for another lanelet";
        "004", Error, "Lanelet that must yield at a light, and is not listed";
        "005", Error, "Lanelet that need not yield at a light, and is listed";
        "006", Note, "Slight overlap with a turn at a light";
    }
    WITHOUT_LIGHTS = "Intersection.RightOfWayWithoutTrafficLights" {
        "001", Note, "Right of way that is not for exactly one lanelet";
        "002", Error, "Right of way that is for another lanelet";
        "003", Error, "Crossing lanelet that is not listed as yielding";
        "004", Warning, "Lanelet that need not yield, and is listed";
        "005", Error, "Intersection without any right of way";
        "006", Note, "Slight overlap with a lanelet that has right of way";
    }
    WITH_VIRTUAL_LIGHTS = "Intersection.RightOfWayForVirtualTrafficLights" {
        "001", Error, "Virtual light without a right of way";
        "002", Error, "Virtual light with several rights of way";
        "003", Note, "Right of way at a virtual light that is not for exactly one lanelet";
        "004", Error, "Right of way at a virtual light that is for another lanelet";
        "005", Error, "Lanelet that must yield at a virtual light, and is not listed";
        "006", Error, "Lanelet that need not yield at a virtual light, and is listed";
        "007", Note, "Slight overlap with a lanelet at a virtual light";
    }
    VIRTUAL_LIGHT = "Intersection.RegulatoryElementDetailsForVirtualTrafficLights" {
        "001", Error, "Start line that is not virtual";
        "002", Error, "Virtual light without exactly one stop line";
        "003", Error, "Virtual light's line that is no stop line";
        "004", Error, "End line that is not virtual";
        "005", Error, "Virtual light that refers to nothing";
        "006", Error, "Virtual light of an unknown kind";
        "007", Warning, "Virtual light that spreads over 200 m";
    }
    LINE_ORDER = "Intersection.VirtualTrafficLightLineOrder" {
        "001", Error, "Start line on no lanelet";
        "002", Error, "Lanelet without an end line of its virtual light";
        "003", Error, "Start line on the lanelet of its virtual light";
        "004", Error, "No way from a start line to an end line";
        "005", Error, "Stop line off the way from start line to end line";
        "006", Error, "Start, stop and end line out of order";
    }
    SECTION_OVERLAP = "Intersection.VirtualTrafficLightSectionOverlap" {
        "001", Error, "Virtual lights whose sections overlap";
    }
    UNUSED_LIGHT = "TrafficLight.MissingRegulatoryElements" {
        "001", Error, "Light in no regulatory element";
    }
    UNUSED_LIGHT_ELEMENT = "TrafficLight.MissingReferrers" {
        "001", Error, "Light's element that no lanelet refers to";
    }
    LIGHT = "TrafficLight.RegulatoryElementDetails" {
        "001", Error, "Light's element without a stop line";
        "002", Error, "Light of another type";
        "003", Error, "Light's line that is no stop line";
        "004", Error, "Bulbs of another type";
        "005", Note, "Bulbs without traffic_light_id";
        "006", Note, "Unequal numbers of lights and rows of bulbs";
        "007", Note, "Bulbs that do not pair up with the lights";
        "008", Warning, "Light's element that spreads over 200 m";
    }
    FACING = "TrafficLight.CorrectFacing" {
        "001", Note, "Light for lanelets that start in different directions";
        "002", Error, "Light that faces away from its traffic";
        "003", Warning, "Light that faces some of its traffic, and away from the rest";
    }
    BULB = "TrafficLight.LightBulbTagging" {
        "001", Error, "Bulb without a colour";
        "002", Error, "Bulb of an unknown colour";
        "003", Error, "Bulb with an unknown arrow";
    }
    LIGHT_HEIGHT = "TrafficLight.BodyHeight" {
        "001", Error, "Light without a height";
        "002", Error, "Light's height outside 0.2 to 2 m";
    }
    UNUSED_CROSSWALK = "Crosswalk.MissingRegulatoryElements" {
        "001", Error, "Crosswalk in no regulatory element";
    }
    CROSSWALK = "Crosswalk.RegulatoryElementDetails" {
        "001", Error, "Crosswalk's element without a lanelet";
        "002", Error, "Crosswalk's element with several lanelets";
        "003", Note, "Crosswalk without a stop line";
        "006", Error, "Crosswalk of another subtype";
        "007", Error, "Crosswalk's line that is no stop line";
        "009", Error, "Crosswalk with several stop lines";
        "010", Error, "Crosswalk without participant:pedestrian";
        "011", Error, "Crosswalk that is closed to pedestrians";
        "012", Error, "Road that refers to a crosswalk which does not cross it";
        "013", Warning, "Crosswalk's element that spreads over 200 m";
    }
    CROSSWALK_SAFETY = "Crosswalk.SafetyAttributes" {
        "001", Error, "safety_slow_down_speed that is no number above 0";
        "002", Error, "safety_slow_down_distance that is no number above 0";
    }
    UNUSED_BUS_STOP = "Area.MissingRegulatoryElementsForBusStopAreas" {
        "001", Error, "Bus stop in no regulatory element";
    }
    BUFFER_ZONE = "Area.BufferZoneValidity" {
        "001", Error, "Hatched area with points of its own";
        "002", Error, "Hatched area that is no simple polygon";
        "003", Warning, "Hatched area over a road";
    }
    DETECTION_AREA = "Area.DetectionArea" {
        "001", Error, "Detection area in no regulatory element";
        "002", Error, "Detection area's element without exactly one polygon";
        "003", Error, "Detection area of another type";
        "004", Error, "Detection area without exactly one stop line";
        "005", Error, "Detection area that no lanelet refers to";
        "006", Error, "Detection area for a lanelet that is no road";
    }
    NO_PARKING = "Area.NoParkingArea" {
        "001", Error, "No-parking area in no regulatory element";
        "002", Error, "No-parking element without exactly one polygon";
        "003", Error, "No-parking area of another type";
        "004", Error, "No-parking area that no lanelet refers to";
        "005", Error, "No-parking area for a lanelet that is no road";
    }
    NO_STOPPING = "Area.NoStoppingArea" {
        "001", Error, "No-stopping area in no regulatory element";
        "002", Error, "No-stopping element without exactly one polygon";
        "003", Error, "No-stopping area of another type";
        "004", Error, "No-stopping area with several stop lines";
        "005", Error, "No-stopping area's line that is no stop line";
        "006", Error, "No-stopping area that no lanelet refers to";
        "007", Error, "No-stopping area for a lanelet that is no road";
    }
}
