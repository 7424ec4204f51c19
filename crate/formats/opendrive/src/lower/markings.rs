//! Lowers road marks into painted lines and permitted lane changes.

use roadlens_geometry::Piecewise;
use roadlens_network::{Dashes, DirectedLane, End, LaneId, Marking, Network, Participants, Side};
use roadlens_source::Findings;

use super::lanes::Layout;
use crate::{model::RoadMark, rules};

pub fn add(network: &mut Network, layout: &Layout, findings: &Findings) {
    for side in Side::BOTH {
        for section_side in &layout.section_sides[side as usize] {
            for (depth, (id, lane)) in section_side.lanes.iter().enumerate() {
                paint(network, &lane.marks, section_side.range, (*id, side), network[*id].name.clone());
                if let Some((outer, _)) = section_side.lanes.get(depth + 1) {
                    let pair = if side == Side::Right { [*outer, *id] } else { [*id, *outer] };
                    allow_changes(network, &lane.marks, section_side.range, pair, findings);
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
        let innermost = layout.sides_at(index).map(|section_side| Some(section_side?.lanes.first()?.0));
        if let Some(edge) = Side::BOTH.into_iter().find_map(|side| Some((innermost[side as usize]?, side.opposite()))) {
            paint(network, marks, range, edge, layout.lane_name(network, layout.lane_number(index, 0)));
        }
        if let [Some(right), Some(left)] = innermost {
            allow_changes(network, marks, range, [right, left], findings);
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
    let first = network.markings.len();
    for ([start, end], mark) in marks.spans(range[1]) {
        for line in &mark.lines {
            let origin = start + line.s_offset;
            let end = line.length.map_or(end, |length| end.min(origin + length));
            if origin.max(range[0]) < end {
                network.markings.push(Marking {
                    lane,
                    edge,
                    owner: owner.clone(),
                    ordinal: (network.markings.len() - first) as u32,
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

/// A right and a left neighbour are linked by a change if it is allowed anywhere along them.
fn allow_changes(
    network: &mut Network,
    marks: &Piecewise<RoadMark>,
    range: [f64; 2],
    pair: [LaneId; 2],
    findings: &Findings,
) {
    let [right, left] = pair.map(|lane| &network[lane]);
    let shared = right.users() & left.users() & Participants::VEHICLES;
    if shared.is_empty() {
        return;
    }
    let run_alike = right.entry == left.entry || right.is_two_way() || left.is_two_way();
    let in_force =
        || marks.spans(range[1]).filter(|([start, end], _)| start.max(range[0]) < *end || range[0] == range[1]);
    if let Some((_, mark)) = in_force().find(|(_, mark)| mark.is_crossable_by_omission.contains(&true))
        && run_alike
        && right.is_drivable()
        && left.is_drivable()
    {
        let message = format!(
            "the solid line between lanes {} and {} has no laneChange, so it may be crossed; expected laneChange to say so",
            right.name, left.name
        );
        findings.warning(mark.span, rules::SOLID_LINE, message);
    }
    for toward in Side::BOTH {
        let crossable: Piecewise<_> = in_force().map(|([s, _], mark)| (s, mark.crossable[toward as usize])).collect();
        let says = |answer: bool| crossable.records().iter().any(|(_, own)| *own == answer);
        if says(true) || crossable.is_empty() {
            let lane = &mut network[pair[toward.opposite() as usize]];
            for entry in End::BOTH {
                let beside = DirectedLane { lane: pair[toward as usize], entry };
                lane.changes[entry as usize][beside.side(toward) as usize] = Some(beside);
            }
            if says(false) {
                lane.rules.crossable[toward as usize] = crossable;
            }
        }
    }
}
