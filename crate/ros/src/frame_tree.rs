//! Keeps the tree of frames from /tf and /tf_static.

use std::collections::VecDeque;

use glam::DVec3;
use roadlens_scene::Placement;
use rustc_hash::FxHashMap;

/// This many samples are enough for a message that is a few seconds late.
const MAX_SAMPLES: usize = 200;
const MAX_FRAMES: usize = 2000;
const MAX_DEPTH: usize = 64;

#[derive(Default)]
struct Link {
    parent: String,
    samples: VecDeque<(f64, Placement)>,
}

#[derive(Default)]
pub struct FrameTree(FxHashMap<String, Link>);

fn plain(frame: &str) -> &str {
    frame.trim_start_matches('/')
}

impl FrameTree {
    pub fn add(&mut self, parent: &str, child: &str, seconds: f64, placement: Placement) {
        if self.0.len() >= MAX_FRAMES && !self.0.contains_key(plain(child)) {
            return;
        }
        let link = self.0.entry(plain(child).into()).or_default();
        // A clock that has gone back has been restarted.
        if link.parent != plain(parent) || link.samples.back().is_some_and(|(time, _)| *time > seconds + 1.0) {
            *link = Link { parent: plain(parent).into(), samples: VecDeque::new() };
        }
        link.samples.drain(..usize::from(link.samples.len() == MAX_SAMPLES));
        link.samples.push_back((seconds, placement));
    }

    /// Adds a transform, unless the child is known to have another parent.
    pub fn suggest(&mut self, parent: &str, child: &str, seconds: f64, placement: Placement) {
        if self.0.get(plain(child)).is_none_or(|link| link.parent == plain(parent)) {
            self.add(parent, child, seconds, placement);
        }
    }

    /// Places a frame in one above it, by the samples that are nearest to a time.
    pub fn placement(&self, root: &str, frame: &str, seconds: f64) -> Option<Placement> {
        let (mut at, mut placement) = (plain(frame), Placement::at(DVec3::ZERO));
        for _ in 0..MAX_DEPTH {
            if at == plain(root) || at.is_empty() {
                return Some(placement);
            }
            let (link, miss) = (self.0.get(at)?, |time: f64| (time - seconds).abs());
            let nearest = link.samples.iter().rev().min_by(|a, b| miss(a.0).total_cmp(&miss(b.0)))?;
            (at, placement) = (&link.parent, nearest.1.then(placement));
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f64) -> Placement {
        Placement::at(DVec3::X * x)
    }

    #[test]
    fn a_frame_is_placed_by_the_samples_nearest_in_time() {
        let mut frames = FrameTree::default();
        for seconds in [1.0, 2.0, 3.0] {
            frames.add("/map", "base_link", seconds, at(seconds));
        }
        frames.add("base_link", "lidar", 0.0, at(10.0));
        assert_eq!(frames.placement("map", "/lidar", 2.2).unwrap().position.x, 12.0);
    }

    #[test]
    fn no_path_leads_to_an_unknown_frame_or_into_a_cycle() {
        let mut frames = FrameTree::default();
        frames.add("a", "b", 0.0, at(1.0));
        frames.add("b", "a", 0.0, at(2.0));
        assert!(["a", "c"].iter().all(|frame| frames.placement("map", frame, 0.0).is_none()));
    }
}
