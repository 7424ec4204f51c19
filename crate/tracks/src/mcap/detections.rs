//! Numbers the objects that a detector gives without ids, by joining each to the nearest one of the messages before.

use glam::DVec2;
use roadlens_ros::Obstacle;

/// An object is forgotten after so many seconds.
const MAX_AGE: f64 = 0.6;
/// An object may have moved by so many metres, and by so many more in each second.
const REACH: [f64; 2] = [1.0, 30.0];
/// Joining takes the square of the number of objects, so any further ones each get a new number.
const MAX_FOLLOWED: usize = 1000;

#[derive(Default)]
pub struct Detections {
    /// Each has its number, and where and when it was last seen.
    seen: Vec<(u64, DVec2, f64)>,
    count: u64,
}

impl Detections {
    pub fn follow(&mut self, seconds: f64, objects: &[Obstacle]) -> Vec<u64> {
        self.seen.retain(|(.., time)| (0.0..=MAX_AGE).contains(&(seconds - time)));
        self.seen.truncate(MAX_FOLLOWED);
        let points = || objects.iter().map(|object| object.placement.position.truncate()).enumerate();
        let untracked = || points().filter(|(index, _)| objects[*index].id.is_none()).take(MAX_FOLLOWED);
        let mut pairs = Vec::new();
        for (earlier, (_, place, time)) in self.seen.iter().enumerate() {
            let distances = untracked().map(|(index, point)| (point.distance(*place), earlier, index));
            pairs.extend(distances.filter(|(distance, ..)| *distance <= REACH[0] + REACH[1] * (seconds - time)));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut left, mut numbers): (Vec<_>, _) = (self.seen.drain(..).map(Some).collect(), vec![None; objects.len()]);
        for (_, earlier, index) in pairs {
            numbers[index] = numbers[index].or_else(|| Some(left[earlier].take()?.0));
        }
        let mut fresh = || {
            self.count += 1;
            self.count
        };
        let numbers: Vec<_> = numbers.into_iter().map(|number| number.unwrap_or_else(&mut fresh)).collect();
        self.seen = untracked()
            .map(|(index, point)| (numbers[index], point, seconds))
            .chain(left.into_iter().flatten())
            .collect();
        numbers
    }
}
