//! Where a ray meets a stretch of a lane, from the exact model.

use glam::DVec3;

use super::{Hit, Ray, Stretch};
use crate::Network;

const ITERATIONS: usize = 40;
/// Where a lane's slope across varies, it is taken over this fraction of the width.
const TANGENT_REACH: f64 = 0.01;
const CLOSE_ENOUGH: f64 = 1e-7;

pub(super) fn pierce(network: &Network, stretch: &Stretch, ray: Ray, margin: f64) -> Option<Hit> {
    let hit = pierce_chord(network, stretch, ray, margin)?;
    let (section, slot) = network.part_at(hit.lane, hit.s);
    // A lane that is curved across is met again, along its tangent there.
    let again = section.has_relief().then(|| {
        let chord = [-TANGENT_REACH, TANGENT_REACH].map(|reach| (hit.across + reach).clamp(0.0, 1.0));
        let range = [hit.s - 1.0, hit.s + 1.0].map(|s| s.max(section.range()[0]).min(section.range()[1]));
        let ends = range.map(|s| section.points(slot, s, chord));
        let (s, [right, left]) = meeting(network, &Stretch { range, across: chord, ends, ..*stretch }, ray)?;
        let fraction = passing(ray, [right, left]).0;
        let across = Some(chord[0] + (chord[1] - chord[0]) * fraction).filter(|across| (0.0..=1.0).contains(across))?;
        Some(Hit { s, across, distance: (right.lerp(left, fraction) - ray.origin).dot(ray.direction), ..hit })
    });
    Some(again.flatten().unwrap_or(hit))
}

/// Gives the fraction of a chord at which a ray passes it, and how long it looks from the ray.
fn passing(ray: Ray, [right, left]: [DVec3; 2]) -> (f64, f64) {
    let seen = (left - right).reject_from_normalized(ray.direction);
    ((ray.origin - right).dot(seen) / seen.length_squared(), seen.length())
}

fn pierce_chord(network: &Network, stretch: &Stretch, ray: Ray, margin: f64) -> Option<Hit> {
    let (s, [right, left]) = meeting(network, stretch, ray)?;
    let ((passing, length), [from, to]) = (passing(ray, [right, left]), stretch.across);
    let fraction = passing.clamp(0.0, 1.0);
    let distance = (right.lerp(left, fraction) - ray.origin).dot(ray.direction);
    let is_hit = (passing - fraction).abs() * length <= margin && distance >= 0.0;
    is_hit.then_some(Hit { lane: stretch.lane, s, across: from + (to - from) * fraction, distance })
}

/// Solves for the s at which the chord across a stretch is in one plane with the ray, by false position.
fn meeting(network: &Network, stretch: &Stretch, ray: Ray) -> Option<(f64, [DVec3; 2])> {
    let miss = |s: f64, [right, left]: [DVec3; 2]| {
        // A lane that tapers to nothing has no direction across of its own.
        let across =
            (left - right).try_normalize().unwrap_or_else(|| network.direction(stretch.lane, s).perp().extend(0.0));
        (s, across.cross(ray.direction).dot(right - ray.origin), [right, left])
    };
    let [mut old, mut new] = [0, 1].map(|end| miss(stretch.range[end], stretch.ends[end]));
    if old.1 * new.1 > 0.0 {
        return None;
    }
    for _ in 0..ITERATIONS {
        if new.1.abs() < CLOSE_ENOUGH {
            break;
        }
        let s = new.0 - new.1 * (new.0 - old.0) / (new.1 - old.1);
        let (section, slot) = network.part_at(stretch.lane, s);
        let next = miss(s, section.points(slot, s, stretch.across));
        // Halving the end that stays keeps both ends moving (the Illinois rule).
        old = if next.1 * new.1 < 0.0 { new } else { (old.0, old.1 / 2.0, old.2) };
        new = next;
    }
    Some((new.0, new.2))
}
