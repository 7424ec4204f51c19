roadlens_source::define_rules! {
    POSITION_STEP = "continuity.lane-position", "Gap between linked lanes";
    HEIGHT_STEP = "continuity.lane-height", "Height step between linked lanes";
    WIDTH_STEP = "continuity.lane-width", "Width step between linked lanes";
    FOLD = "lane.folded", "Lane folds over on a tight curve";
    OPPOSED = "link.opposed", "Linked lanes run against each other";
    DEAD_END = "topology.dead-end", "Dead end";
    UNREACHED = "topology.unreached", "Lane that nothing reaches";
    ISLAND = "topology.island", "Lanes cut off from the rest";
}
