//! The ways through a junction that a light lets traffic take.

use crate::{DirectedLane, LaneId, Network};

/// A light's junction may begin this far after it.
const APPROACH: f64 = 40.0;
const MAX_MOVEMENTS: usize = 100;

impl Network {
    /// Returns the lanes from a governed lane to the far side of the next junction, if that is near.
    pub fn movements(&self, lane: LaneId) -> Vec<DirectedLane> {
        let mut reached = vec![(self.directed_lane(lane), 0.0)];
        for index in 0..MAX_MOVEMENTS {
            let Some(&(directed_lane, walked)) = reached.get(index) else { break };
            for next in self.successors(directed_lane) {
                let (inside, [start, end]) = (self[directed_lane.lane].junction, self[next.lane].range);
                let goes_on = if inside.is_some() { self[next.lane].junction == inside } else { walked < APPROACH };
                reached.extend(goes_on.then_some((next, walked + end - start)));
            }
        }
        reached
            .into_iter()
            .map(|(directed_lane, _)| directed_lane)
            .filter(|directed_lane| self[directed_lane.lane].junction.is_some())
            .collect()
    }
}
