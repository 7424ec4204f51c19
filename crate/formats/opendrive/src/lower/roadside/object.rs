//! Builds an object's parts: one copy of it, or copies or a continuous run for each of its repeats.

use glam::{DQuat, DVec3, EulerRot};
use roadlens_network::{Barrier, Node, Part, Stroke};

use super::{
    budget::Budget,
    instance::{ObjectInstance, SAME_CORNER},
    kind::{Kind, Words},
    paint::paint_height,
};
use crate::{
    lower::ground::Ground,
    model::{Dimensions, Object, Repeat},
};

/// A run that is higher than this and spans the road is a roof.
const HEADROOM: f64 = 2.5;

impl Repeat {
    fn length(&self) -> f64 {
        self.ends[1].place.x - self.ends[0].place.x
    }

    /// Returns the dimensions and the origin of the copy at an s, and the heading of the line that it is on.
    fn at(&self, ground: Ground, s: f64) -> (Dimensions, DVec3, f64) {
        let ([start, end], ds) = (self.ends, s - self.ends[0].place.x);
        let fraction = if self.length() > 0.0 { ds / self.length() } else { 0.0 };
        let mut place = start.place.lerp(end.place, fraction);
        place.y = self.lateral_cubic.map_or(place.y, |lateral_cubic| lateral_cubic.value(ds));
        let dimensions = Dimensions {
            place,
            size: start.size.lerp(end.size, fraction),
            radius: start.radius + (end.radius - start.radius) * fraction,
        };
        if self.is_straight {
            let [from, to] = self.ends.map(|end| ground.above(end.place));
            return (dimensions, from.lerp(to, fraction), (to - from).truncate().to_angle());
        }
        (dimensions, ground.above(place), ground.heading(s))
    }
}

/// Returns an object's origin, and its parts if the budget has room for them.
pub fn shape(ground: Ground, object: &Object, budget: &Budget) -> (DVec3, Option<Vec<Part>>) {
    let first = object.repeats.first().map_or(object.dimensions, |repeat| repeat.ends[0]);
    (ground.above(first.place), budget.if_any_left().and_then(|()| parts(ground, object, budget)))
}

fn parts(ground: Ground, object: &Object, budget: &Budget) -> Option<Vec<Part>> {
    let words = &Words::of(object);
    let kind = &words.kind();
    let copy = |(dimensions, origin, heading): (Dimensions, DVec3, f64)| {
        let (heading, DVec3 { y: pitch, z: roll, .. }) = (heading + object.turn.x, object.turn);
        let is_lying = object.is_square_to_road || (kind.is_paint() && pitch == 0.0 && roll == 0.0);
        let rotation = if is_lying {
            ground.lying(dimensions.place, heading)
        } else {
            DQuat::from_euler(EulerRot::ZYX, heading, pitch, roll)
        };
        ObjectInstance { ground, object, words, kind, dimensions, origin, rotation }.parts(budget)
    };
    let own = object.dimensions;
    let mut parts = if object.repeats.is_empty() {
        copy((own, ground.above(own.place), ground.heading(own.place.x)))?
    } else {
        Vec::new()
    };
    for repeat in &object.repeats {
        if repeat.distance > 0.0 {
            let count = (repeat.length() / repeat.distance + 1e-9).floor() + 1.0;
            // A repeat that asks for too much is refused at once, and leaves the budget to the rest.
            if !budget.has_room_for_props(count) {
                return None;
            }
            for step in 0..count as usize {
                parts.extend(copy(repeat.at(ground, repeat.ends[0].place.x + step as f64 * repeat.distance))?);
            }
        } else if repeat.length() == 0.0 && object.repeats.len() == 1 {
            parts.extend(copy(repeat.at(ground, repeat.ends[0].place.x))?);
        } else {
            let run = budget.pay_for(vec![run(ground, repeat, words, kind)])?.pop()?;
            match (parts.last_mut(), run) {
                // Writers cut one rail into many repeats.
                (Some(Part::Run { nodes, .. }), Part::Run { nodes: more, .. })
                    if nodes.last().is_some_and(|last| last.top().distance(more[0].top()) < SAME_CORNER) =>
                {
                    nodes.extend(more.into_iter().skip(1))
                }
                (_, run) => parts.push(run),
            }
        }
    }
    Some(parts)
}

fn run(ground: Ground, repeat: &Repeat, words: &Words, kind: &Kind) -> Part {
    let stations = ground.stations(repeat.ends.map(|end| end.place.x), |s| repeat.at(ground, s).1);
    let is_overhead = |Dimensions { place, size, .. }: &Dimensions| {
        ground.clearance(*place) > HEADROOM && size.y / 2.0 > place.y.abs().max(1.5)
    };
    let barrier = if repeat.ends.iter().all(is_overhead) { Barrier::Roof } else { kind.barrier() };
    let copies = stations.into_iter().map(|s| repeat.at(ground, s));
    if kind.is_paint() {
        let stroke = Stroke::solid(repeat.ends[0].size.y.clamp(0.12, 100.0), words.paint());
        let points = copies.map(|(dimensions, origin, _)| origin.with_z(paint_height(ground, dimensions.place)));
        return Part::Line { points: points.collect(), stroke };
    }
    let node = |(Dimensions { place, size, radius }, position, _): (Dimensions, DVec3, f64)| {
        let ([usual_width, usual_height], width) = (barrier.usual_size(), size.y.max(2.0 * radius));
        let (width, height) =
            (if width > 0.0 { width } else { usual_width }, if size.z > 0.0 { size.z } else { usual_height });
        Node { position, width, height, clearance: ground.clearance(place) }
    };
    Part::Run { nodes: copies.map(node).collect(), barrier }
}
