//! Places the boxes of text that point at places in a picture.

use glam::DVec2;

/// A box lies one of these distances from its anchor, in pixels.
const REACHES: [f64; 4] = [26.0, 56.0, 96.0, 150.0];
const DIRECTIONS: [[f64; 2]; 8] =
    [[0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0]];
const GAP: f64 = 6.0;
/// Pointing away from the other anchors is worth a leader that is this many pixels longer.
const OUTWARD_GAIN: f64 = 14.0;

/// A rectangle in pixels, by its least and its greatest corner.
pub type Rectangle = [DVec2; 2];

fn overlap([min, max]: Rectangle, [other_min, other_max]: Rectangle) -> f64 {
    (max.min(other_max) - min.max(other_min) + GAP).max(DVec2::ZERO).element_product()
}

/// Each callout is its anchor and the size of its box. It gets a box within the viewport that covers as little as it
/// can of the obstacles, the anchors and the earlier boxes. One whose anchor is out of view gets none.
pub fn place_callouts(viewport: DVec2, obstacles: &[Rectangle], callouts: &[[DVec2; 2]]) -> Vec<Option<Rectangle>> {
    let is_seen = |anchor: &DVec2| anchor.cmpge(DVec2::ZERO).all() && anchor.cmple(viewport).all();
    let anchors = || callouts.iter().map(|[anchor, _]| *anchor).filter(is_seen);
    let middle = anchors().sum::<DVec2>() / anchors().count() as f64;
    let mut taken: Vec<_> = obstacles.iter().copied().chain(anchors().map(|at| [at - GAP, at + GAP])).collect();
    let place = |&[anchor, size]: &[DVec2; 2]| {
        let (outward, mut best) = ((anchor - middle).normalize_or_zero(), (f64::INFINITY, None));
        for reach in REACHES.into_iter().filter(|_| is_seen(&anchor)) {
            for direction in DIRECTIONS.map(DVec2::from) {
                let centre = anchor + direction * reach + direction.round() * size / 2.0;
                let corner = (centre - size / 2.0).min(viewport - size - GAP).max(DVec2::splat(GAP)).round();
                let covered: f64 = taken.iter().map(|other| overlap([corner, corner + size], *other)).sum();
                let cost = covered + reach - OUTWARD_GAIN * direction.dot(outward);
                if cost < best.0 {
                    best = (cost, Some([corner, corner + size]));
                }
            }
        }
        taken.extend(best.1);
        best.1
    };
    callouts.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const VIEWPORT: DVec2 = DVec2::new(360.0, 300.0);
    const SIZE: DVec2 = DVec2::new(110.0, 24.0);

    #[test]
    fn boxes_at_one_place_keep_clear_of_one_another_and_of_a_panel() {
        let panel = [DVec2::new(0.0, 220.0), VIEWPORT];
        for anchor in [[180.0, 150.0], [2.0, 2.0], [358.0, 210.0]].map(DVec2::from) {
            let boxes = place_callouts(VIEWPORT, &[panel], &[[anchor, SIZE]; 4]);
            let mut taken = vec![panel, [anchor; 2]];
            for [min, max] in boxes.into_iter().map(Option::unwrap) {
                assert!(min.cmpge(DVec2::ZERO).all() && max.cmple(VIEWPORT).all() && max - min == SIZE);
                assert!(taken.iter().all(|other| min.cmpge(other[1]).any() || max.cmple(other[0]).any()), "{anchor}");
                taken.push([min, max]);
            }
        }
    }

    #[test]
    fn an_anchor_out_of_view_has_no_box() {
        let callouts = [DVec2::new(-1.0, 5.0), DVec2::NAN, DVec2::new(5.0, 5.0)].map(|anchor| [anchor, SIZE]);
        let has_boxes: Vec<_> = place_callouts(VIEWPORT, &[], &callouts).iter().map(Option::is_some).collect();
        assert_eq!(has_boxes, [false, false, true]);
    }
}
