pub(crate) use roadlens_source::rules::*;

roadlens_source::define_rules! {
    NO_POSITION = "node.no-position", "Node without a position";
    SHORT_WAY = "way.too-short", "Way of fewer than two nodes";
    REPEATED_MEMBER = "relation.repeated-member", "Member listed twice";
    AREA_RINGS = "area.rings", "Area that is not closed";
    NO_BOUND = "lanelet.no-bound", "Lanelet without a bound";
    SPLIT_BOUND = "lanelet.split-bound", "Bound of several ways";
    CROSSING_BOUNDS = "lanelet.crossing-bounds", "Bounds that cross";
    CENTERLINE = "lanelet.centerline", "Unusable or reversed centre line";
    NEAR_MISS = "lanelet.near-miss", "Ends that almost meet";
    REFUSED = "lanelet2.refused", "Lanelet2 refuses to load this";
    READ_OTHERWISE = "lanelet2.read-otherwise", "Lanelet2 reads this otherwise";
    INCOMPLETE_RULE = "regulatory.missing-member", "Rule without a member that it needs";
    UNUSED_LIGHT = "regulatory.unused-light", "Light that no lane refers to";
}
