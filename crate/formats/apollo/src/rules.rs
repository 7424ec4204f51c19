pub(crate) use roadlens_source::rules::*;

roadlens_source::define_rules! {
    DAMAGED = "protobuf.malformed", "Damaged or cut protobuf";
    ONE_SIDED_OVERLAP = "overlap.one-sided", "Overlap that only one side states";
    LENGTH = "lane.length", "Stated length is not the lane's";
    BOUNDARY = "lane.boundary", "Boundary reversed, on the wrong side or crossing";
}
