use std::ops::{Add, Mul};

/// These are five-point Gauss–Legendre nodes on -1..1, with their weights.
const NODES: [(f64, f64); 5] = [
    (0.0, 0.568_888_888_888_888_9),
    (-0.538_469_310_105_683_1, 0.478_628_670_499_366_47),
    (0.538_469_310_105_683_1, 0.478_628_670_499_366_47),
    (-0.906_179_845_938_664, 0.236_926_885_056_189_08),
    (0.906_179_845_938_664, 0.236_926_885_056_189_08),
];

pub fn integrate<T>(from: f64, to: f64, integrand: impl Fn(f64) -> T) -> T
where
    T: Default + Add<Output = T> + Mul<f64, Output = T>,
{
    let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
    NODES.iter().fold(T::default(), |sum, (node, weight)| sum + integrand(middle + half * node) * *weight) * half
}
