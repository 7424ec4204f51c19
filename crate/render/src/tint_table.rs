//! The tints of features, as a hash table without collisions. The vertex shader finds a tint with one lookup, because a
//! loop over a list slows a software renderer even when the list is empty.

use bytemuck::{Pod, Zeroable};

/// The shader has the same number of slots.
const SLOTS: usize = 128;
const MAX_TINTS: usize = 32;
/// For a full table, about one multiplier in 70 gives no collision.
const MAX_TRIES: u32 = 4096;
/// Knuth's multiplier for hashing, which is 2^32 divided by the golden ratio.
const GOLDEN: u32 = 0x9e37_79b1;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FeatureTint {
    pub feature: u32,
    pub colour: u32,
    pub strength: f32,
    pub padding: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TintTable {
    multiplier: u32,
    slots: [FeatureTint; SLOTS],
}

fn slot(feature: u32, multiplier: u32) -> usize {
    (feature.wrapping_mul(multiplier) >> (u32::BITS - SLOTS.ilog2())) as usize
}

impl TintTable {
    /// Holds the strongest tint of each feature, for the first [`MAX_TINTS`] tints. Feature 0 is never tinted.
    pub fn new(tints: &[FeatureTint]) -> Self {
        let tints = || tints.iter().filter(|tint| tint.feature != 0).take(MAX_TINTS);
        let mut table = Self::zeroed();
        'tries: for power in 1..=MAX_TRIES {
            table = Self { multiplier: GOLDEN.wrapping_pow(power), ..Self::zeroed() };
            for tint in tints() {
                let entry = &mut table.slots[slot(tint.feature, table.multiplier)];
                if entry.feature != 0 && entry.feature != tint.feature {
                    continue 'tries;
                }
                if tint.strength >= entry.strength {
                    *entry = *tint;
                }
            }
            break;
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tint_of_a_full_table_is_in_its_slot() {
        for stride in (1..2000).chain([4096, 65_536]) {
            let tint = |index: u32| FeatureTint {
                feature: 1 + index * stride + index * index % 7 * (stride / 8),
                colour: index,
                strength: 0.5,
                padding: 0,
            };
            let tints: Vec<_> = (0..MAX_TINTS as u32).map(tint).collect();
            let table = TintTable::new(&tints);
            assert!(tints.iter().all(|tint| table.slots[slot(tint.feature, table.multiplier)] == *tint), "{stride}");
        }
    }
}
