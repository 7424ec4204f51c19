//! Morton codes, which interleave the bits of three numbers of up to 21 bits. In their order, each cube is one run.

use glam::U64Vec3;

const STAGES: [(u32, u64); 5] = [
    (32, 0x001f_0000_0000_ffff),
    (16, 0x001f_0000_ff00_00ff),
    (8, 0x100f_00f0_0f00_f00f),
    (4, 0x10c3_0c30_c30c_30c3),
    (2, 0x1249_2492_4924_9249),
];

#[inline]
pub fn encode(cell: U64Vec3) -> u64 {
    let spread = |value: u64| STAGES.iter().fold(value, |value, (shift, mask)| (value | value << shift) & mask);
    spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2
}

#[inline]
pub fn decode(code: u64) -> U64Vec3 {
    let gather = |value: u64| {
        let value =
            (1..5).rev().fold(value & STAGES[4].1, |value, at| (value | value >> STAGES[at].0) & STAGES[at - 1].1);
        (value | value >> STAGES[0].0) & 0x1f_ffff
    };
    U64Vec3::new(gather(code), gather(code >> 1), gather(code >> 2))
}

/// Gives the level of the largest cubes that tell two codes apart, or -1 if they are equal.
#[inline]
pub fn parting(first: u64, second: u64) -> i32 {
    (first ^ second).checked_ilog2().map_or(-1, |bit| bit as i32 / 3)
}

/// Splits sorted items into the runs of those that share a cube of a level.
pub fn cubes<T>(mut items: &[T], level: i32, code: impl Fn(&T) -> u64) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || {
        let first = code(items.first()?);
        let (cube, rest) = items.split_at(items.partition_point(|item| parting(first, code(item)) < level));
        items = rest;
        Some(cube)
    })
}
