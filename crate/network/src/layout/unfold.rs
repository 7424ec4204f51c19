//! The inner edge of a bend that is tighter than its lane is wide runs backward. Readers would turn such a lane round.

use glam::{DVec2, DVec3};

use super::Bound;

/// How far a bound with no forward part of its own is made to run forward.
const NOTCH: f64 = 0.01;

/// The direction of s across each row.
pub fn forwards(right: &[DVec3], left: &[DVec3]) -> Vec<DVec2> {
    right.iter().zip(left).map(|(right, left)| (*right - *left).truncate().perp().normalize_or_zero()).collect()
}

fn is_behind(from: DVec3, (to, forward): (DVec3, DVec2)) -> bool {
    (to - from).truncate().dot(forward) < 0.0
}

impl Bound {
    /// Leaves its ends where they are.
    pub(super) fn unfold(&mut self) {
        let rows: Vec<_> = self.points.iter().copied().zip(self.forwards.iter().copied()).collect();
        let [(first, entry), inner @ .., last] = &rows[..] else { return };
        if !rows.windows(2).any(|pair| is_behind(pair[0].0, pair[1])) {
            return;
        }
        let mut kept = vec![*first];
        for row in inner {
            if !is_behind(kept[kept.len() - 1], *row) {
                kept.push(row.0);
            }
        }
        while kept.len() > 1 && kept.pop_if(|point| is_behind(*point, *last)).is_some() {}
        let forward = (*entry + last.1).normalize_or_zero();
        if kept.len() == 1 && is_behind(*first, (last.0, forward)) {
            // It is the part nearest to the lane's middle that readers judge by.
            let outward = -forward.perp() * entry.perp_dot(last.1).signum();
            let tip = first.midpoint(last.0) + (outward * (first.distance(last.0) / 2.0 + NOTCH)).extend(0.0);
            kept.extend([-NOTCH, NOTCH].map(|along| tip + (forward * along).extend(0.0)));
        }
        kept.push(last.0);
        self.points = kept;
    }
}
