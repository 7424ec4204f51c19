//! Road marks: the lines that they paint and the lane changes that they allow.

use roadlens_geometry::Piecewise;
use roadlens_network::{Course, Dashes, End, LaneId, Marking, Network, Side};

use super::lanes::Layout;
use crate::model::RoadMark;

pub fn add(network: &mut Network, layout: &Layout) {
    for side in Side::BOTH {
        for stack in &layout.stacks[side as usize] {
            for (depth, (id, lane)) in stack.lanes.iter().enumerate() {
                paint(network, &lane.marks, stack.range, (*id, side), network[*id].name.clone());
                if let Some((outer, _)) = stack.lanes.get(depth + 1) {
                    let pair = if side == Side::Right { [*outer, *id] } else { [*id, *outer] };
                    allow_changes(network, &lane.marks, stack.range, pair);
                }
            }
        }
    }
    let mut marks = &Piecewise::default();
    for (index, section) in layout.road.sections.iter().enumerate() {
        // The centre line carries on through a one-sided section that says nothing of it.
        if !section.centre_marks.is_empty() || section.sides.iter().all(Option::is_some) {
            marks = &section.centre_marks;
        }
        let range = network[layout.sections[index]].range();
        let innermost = layout.stacks_at(index).map(|stack| Some(stack?.lanes.first()?.0));
        if let Some(edge) = Side::BOTH.into_iter().find_map(|side| Some((innermost[side as usize]?, side.opposite()))) {
            paint(network, marks, range, edge, layout.lane_name(network, index, "0"));
        }
        if let [Some(right), Some(left)] = innermost {
            allow_changes(network, marks, range, [right, left]);
        }
    }
}

fn paint(
    network: &mut Network,
    marks: &Piecewise<RoadMark>,
    range: [f64; 2],
    (lane, edge): (LaneId, Side),
    owner: String,
) {
    for ([start, end], mark) in marks.spans(range[1]) {
        for line in &mark.lines {
            let origin = start + line.s_offset;
            let end = line.length.map_or(end, |length| end.min(origin + length));
            if origin.max(range[0]) < end {
                network.markings.push(Marking {
                    lane,
                    edge,
                    owner: owner.clone(),
                    range: [origin.max(range[0]), end],
                    offset: line.t_offset,
                    sway: mark.sway.clone(),
                    width: line.width,
                    paint: line.paint,
                    dashes: line.pattern.map(|[length, gap]| Dashes { origin, length, period: length + gap }),
                    span: mark.span,
                });
            }
        }
    }
}

/// A change is allowed between a right and a left neighbour if it is allowed anywhere along them.
fn allow_changes(network: &mut Network, marks: &Piecewise<RoadMark>, range: [f64; 2], pair: [LaneId; 2]) {
    if !pair.iter().all(|lane| network[*lane].is_drivable()) {
        return;
    }
    for toward in Side::BOTH {
        let in_force =
            marks.spans(range[1]).filter(|([start, end], _)| start.max(range[0]) < *end || range[0] == range[1]);
        let mut crossable = in_force.map(|(_, mark)| mark.crossable[toward as usize]).peekable();
        if crossable.peek().is_none() || crossable.any(|is_crossable| is_crossable) {
            for entry in End::BOTH {
                let beside = Course { lane: pair[toward as usize], entry };
                network[pair[toward.opposite() as usize]].changes[entry as usize][beside.side(toward) as usize] =
                    Some(beside);
            }
        }
    }
}
