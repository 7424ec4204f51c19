roadlens_source::define_rules! {
    JUMP = "drive.jump", "A car jumps";
    PIVOT = "drive.pivot", "A car turns on the spot";
    STUCK = "drive.stuck", "A car is stuck";
}
