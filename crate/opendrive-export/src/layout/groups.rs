//! Lines up neighbours on the two sides of a centre lane.

use roadlens_network::Side;

use super::{graph::Group, neighbours::Neighbours};
use crate::source_lanes::{SourceLanes, Stretch};

/// Gives each row of neighbours from right to left, with all stretches turned the same way.
fn rows(Neighbours { stretches, across, .. }: &Neighbours) -> Vec<Vec<Stretch>> {
    let (mut rows, mut is_taken) = (Vec::new(), vec![false; stretches.len()]);
    for first in 0..stretches.len() {
        let free = Side::BOTH.into_iter().find(|side| across[first][*side as usize].is_none());
        let Some(free) = free.filter(|_| !is_taken[first]) else { continue };
        let leftward = std::iter::successors(Some((first, free)), |(at, right)| across[*at][right.opposite() as usize]);
        let row = leftward.map(|(at, right)| {
            is_taken[at] = true;
            if right == Side::Right { stretches[at] } else { stretches[at].reversed() }
        });
        rows.push(row.collect());
    }
    rows
}

pub fn groups(lanes: &SourceLanes, neighbours: &Neighbours, keeps_left: bool) -> Vec<Group> {
    let is_forward = |stretch: &Stretch| lanes.network[stretch.lane()].entry == stretch.directed_lane.entry;
    // A lane for both directions may lie on either side.
    let side = |stretch: &Stretch| {
        let side = if is_forward(stretch) != keeps_left { Side::Right } else { Side::Left };
        (!lanes.network[stretch.lane()].is_two_way()).then_some(side)
    };
    let group = |mut stretches: Vec<Stretch>| {
        let main = stretches.iter().min_by_key(|stretch| (side(stretch).is_none(), lanes.network[stretch.lane()].kind));
        if !main.is_some_and(is_forward) {
            stretches = stretches.into_iter().rev().map(Stretch::reversed).collect();
        }
        let past_right = stretches.iter().rposition(|stretch| side(stretch) == Some(Side::Right)).map(|at| at + 1);
        let first_left = stretches.iter().position(|stretch| side(stretch) == Some(Side::Left));
        let right_count = past_right.or(first_left).unwrap_or(if keeps_left { 0 } else { stretches.len() });
        Group { stretches, right_count, in_junction: false }
    };
    let mut groups = Vec::new();
    for row in rows(neighbours) {
        // A lane's side gives its direction, so a lane that runs against its side starts another road.
        let (mut part, mut has_left) = (Vec::new(), false);
        for stretch in row {
            if has_left && side(&stretch) == Some(Side::Right) {
                groups.push(group(std::mem::take(&mut part)));
                has_left = false;
            }
            has_left |= side(&stretch) == Some(Side::Left);
            part.push(stretch);
        }
        groups.push(group(part));
    }
    groups
}
