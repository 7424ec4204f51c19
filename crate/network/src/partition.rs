//! Divides things into parts that lie apart, so that a query on a baked map fetches only the parts that it meets.

use glam::DVec3;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Table;

const MAX_PART: usize = 4096;

/// The least and the greatest corner.
pub type Corners = [DVec3; 2];

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "T: DeserializeOwned"))]
pub struct Partition<T> {
    pub bounds: Vec<Corners>,
    pub parts: Table<Vec<(Corners, T)>>,
}

impl<T: Copy> Partition<T> {
    pub fn new(mut things: Vec<(Corners, T)>) -> Self {
        let (mut bounds, mut parts) = (Vec::new(), Vec::new());
        let mut pending = vec![&mut things[..]];
        while let Some(things) = pending.pop() {
            let union = |a: Corners, b: Corners| [a[0].min(b[0]), a[1].max(b[1])];
            let Some([min, max]) = things.iter().map(|(corners, _)| *corners).reduce(union) else { continue };
            if things.len() <= MAX_PART {
                bounds.push([min, max]);
                parts.push(things.to_vec());
                continue;
            }
            let (axis, half) = ((max - min).truncate().max_position(), things.len() / 2);
            things.select_nth_unstable_by(half, |a, b| a.0[0][axis].total_cmp(&b.0[0][axis]));
            pending.extend(<[_; 2]>::from(things.split_at_mut(half)));
        }
        Self { bounds, parts: parts.into() }
    }
}
