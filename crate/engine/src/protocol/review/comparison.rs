//! A diff as the page shows it.

use glam::DVec3;
use roadlens_diff::{Change, ChangeKind, Diff, NEW, OLD};
use roadlens_network::{IndexedNetwork, Item};
use roadlens_query::marked_lanes;
use serde::Serialize;

use crate::protocol::queries::Colouring;

/// These are indexed by [`ChangeKind`]. They are Okabe and Ito's, which all eyes tell apart.
const COLOURS: [(&str, u32); 4] =
    [("Removed", 0xd55e00), ("Added", 0x009e73), ("Moved", 0x56b4e9), ("Changed", 0xf0e442)];
/// The page lists this many changes. The command lists the rest.
const MAX_LISTED: usize = 20_000;
const MAX_OUTLINE_POINTS: usize = 50_000;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ListedChange {
    pub change: Change,
    /// Each version has the span of the item, and then that of its road.
    pub spans: [Vec<[u32; 2]>; 2],
    /// These lines show where an item was that is removed or has moved.
    pub earlier: Vec<Vec<[f64; 3]>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Compared {
    pub changes: Vec<ListedChange>,
    /// This counts the changes that are removals, additions, moves and others, listed or not.
    pub counts: [usize; 4],
    /// These CSS colours are in the order of the counts.
    pub colours: [String; 4],
    /// The old version comes first.
    pub colourings: [Colouring; 2],
    /// A point of the old map lies at the second of these in the new map's frame, where all is turned by the angle.
    pub shift: ([f64; 3], [f64; 3], f64),
}

impl Compared {
    pub fn new(diff: &Diff, networks: [&IndexedNetwork; 2]) -> Self {
        let mut room = MAX_OUTLINE_POINTS;
        let listed = |change: &Change| {
            let spans = [OLD, NEW].map(|side| {
                let road = match change.items[side] {
                    Some(Item::Lane(lane)) => networks[side][lane].road.map(Item::Road),
                    _ => None,
                };
                let spans = change.items[side].into_iter().chain(road).map(|item| networks[side].details(item).span);
                spans.map(|span| [span.start, span.end]).collect()
            });
            let has_left = matches!(change.kind, ChangeKind::Removed | ChangeKind::Moved) && room > 0;
            let lines = if has_left { diff.lines(change, OLD, networks[OLD]) } else { Vec::new() };
            room = room.saturating_sub(lines.iter().map(Vec::len).sum());
            let earlier = lines.into_iter().map(|line| line.into_iter().map(Into::into).collect()).collect();
            ListedChange { change: change.clone(), spans, earlier }
        };
        let colourings = [OLD, NEW].map(|side| {
            let lanes = diff.changes.iter().filter_map(|change| match change.items[side]? {
                Item::Lane(lane) => Some((lane, change.kind as usize)),
                _ => None,
            });
            marked_lanes(networks[side], "Changes", &COLOURS, lanes).into()
        });
        let old = networks[OLD];
        let from =
            old.lane_ids().nth(old.lanes.len() / 2).map(|lane| old.position(Item::Lane(lane))).unwrap_or_default();
        let turn = (diff.to_new(from + DVec3::X) - diff.to_new(from)).truncate().to_angle();
        Self {
            changes: diff.changes.iter().take(MAX_LISTED).map(listed).collect(),
            counts: ChangeKind::ALL.map(|kind| diff.changes.iter().filter(|change| change.kind == kind).count()),
            colours: COLOURS.map(|(_, colour)| format!("#{colour:06x}")),
            colourings,
            shift: (from.into(), diff.to_new(from).into(), turn),
        }
    }
}
