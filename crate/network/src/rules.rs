roadlens_source::define_rules! {
    POSITION_STEP = "continuity.lane-position", "Gap between linked lanes";
    HEIGHT_STEP = "continuity.lane-height", "Height step between linked lanes";
    WIDTH_STEP = "continuity.lane-width", "Width step between linked lanes";
    FOLD = "lane.folded", "Lane folds over on a tight curve";
    OPPOSED = "link.opposed", "Linked lanes run against each other";
    DEAD_END = "topology.dead-end", "Dead end";
    UNREACHED = "topology.unreached", "Lane that nothing reaches";
    ISLAND = "topology.island", "Lanes cut off from the rest";
    IMPLAUSIBLE_SPEED = "speed.implausible", "Implausible speed limit";
    FAST_CURVE = "speed.too-high-for-curve", "Speed limit too high for its curve";
    UNUSED_SIGNAL = "signal.no-lanes", "Signal that governs no lane";
    CONFLICTING_GREENS = "signal.conflicting-greens", "Crossing traffic has green at once";
    OUTSIDE_ZONE = "georeference.outside-zone", "Map outside its projection's zone";
}
