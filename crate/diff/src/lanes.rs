//! Compares the shapes, types and rules of lanes that are paired.

use std::collections::BTreeMap;

use roadlens_network::{
    DirectedLane, Item, Lane, LaneId, Network, Participant, Participants, RuleSource, Side, SpeedLimit,
};
use roadlens_source::parallel;

use crate::{
    Change, NEW, OLD, Subject,
    change::{Differences, LaneChanges},
    comparison::Comparison,
    links,
    objects::Counterparts,
    pairing::Pair,
};

/// Limits are compared in steps of this many km/h, so that the same limit in another unit is no change.
const SPEED_STEP: f64 = 0.1;

pub fn compare(comparison: &Comparison, counterparts: &Counterparts) -> Vec<Change> {
    let (pairing, mut changed) = (counterparts.pairing, LaneChanges::new());
    let pairs: Vec<_> = pairing.primaries().collect();
    for (pair, found) in pairs.iter().zip(parallel::map(&pairs, |pair| differences(comparison, counterparts, pair))) {
        if !found.is_empty() {
            let (new, known) = changed.entry(pair.lanes[OLD]).or_insert((pair.lanes[NEW], Differences::default()));
            if found.distance > known.distance || known.position.is_none() {
                (*new, known.distance, known.position) = (pair.lanes[NEW], found.distance, found.position);
            }
            found.values.into_iter().for_each(|value| known.add(&value.field, [value.old, value.new]));
        }
    }
    links::compare(comparison, pairing, &mut changed);
    if comparison.has_one_format {
        compare_priorities(comparison, counterparts, &mut changed);
    }
    let mut changes = Vec::new();
    for side in [OLD, NEW] {
        let (network, paired) = (comparison.networks[side], pairing.paired(side));
        let is_alone = |lane: &LaneId| !paired[lane.index()] && comparison.is_move(network[*lane].length());
        changes.extend(
            network.lane_ids().filter(is_alone).map(|lane| comparison.alone(Subject::Lane, side, Item::Lane(lane))),
        );
    }
    changes.extend(changed.into_iter().map(|(old, (new, differences))| {
        comparison.change(Subject::Lane, [old, new].map(|lane| Some(Item::Lane(lane))), differences)
    }));
    changes
}

/// Gives the s on both lanes in the middle of each part of a pair, when it is cut at some places on each side.
pub fn probes(comparison: &Comparison, pair: &Pair, cuts: [Vec<f64>; 2]) -> Vec<[f64; 2]> {
    if comparison.is_sliver(OLD, pair.lanes[OLD]) {
        return Vec::new();
    }
    let ([start, end], [mut cuts, others]) = (pair.range(OLD), cuts);
    cuts.extend(others.into_iter().map(|s| pair.across(NEW, s)));
    cuts.retain(|s| start < *s && *s < end);
    cuts.extend([start, end]);
    cuts.sort_unstable_by(f64::total_cmp);
    // A rule may start a little later, as an edge may lie a little aside.
    let shortest = comparison.tolerance.min(comparison.networks[OLD][pair.lanes[OLD]].length() / 2.0);
    let middles = cuts.windows(2).filter(|part| part[1] - part[0] > shortest).map(|part| part[0].midpoint(part[1]));
    middles.map(|s| [s, pair.across(OLD, s)]).collect()
}

fn limit(lane: &Lane, who: Participant, way: DirectedLane, s: f64, takes_defaults: bool) -> Option<(bool, i64)> {
    let ruling = lane.speed_rule(who, way.entry, s)?;
    let steps = |speed: f64| (speed * 3.6 / SPEED_STEP).round() as i64;
    match ruling.value {
        _ if !takes_defaults && matches!(ruling.source, RuleSource::Default(_)) => None,
        SpeedLimit::Max(speed) => Some((true, steps(speed))),
        SpeedLimit::Advised(speed) => Some((false, steps(speed))),
        SpeedLimit::Unlimited => Some((false, i64::MAX)),
    }
}

fn limit_text(limit: Option<(bool, i64)>) -> String {
    let speed = |steps: i64| steps as f64 / SPEED_STEP.recip();
    match limit {
        None => String::new(),
        Some((_, i64::MAX)) => "unlimited".into(),
        Some((is_binding, steps)) => format!("{} km/h{}", speed(steps), if is_binding { "" } else { " (advised)" }),
    }
}

fn changes_allowed(network: &Network, way: DirectedLane, s: f64) -> [bool; 2] {
    Side::BOTH.map(|side| network.change(way, side).is_some() && network[way.lane].may_cross(way.side(side), s))
}

fn differences(comparison: &Comparison, counterparts: &Counterparts, pair: &Pair) -> Differences {
    let (networks, mut found) = (comparison.networks, Differences::default());
    if comparison.is_move(pair.largest_move.0) {
        found.add_move(pair.largest_move.0, pair.largest_move.1);
    }
    let lanes @ [old, new] = [OLD, NEW].map(|side| &networks[side][pair.lanes[side]]);
    let entries = [old.entry, pair.end_across(old.entry)];
    let ways = [OLD, NEW].map(|side| DirectedLane { lane: pair.lanes[side], entry: entries[side] });
    let is_turned = entries[NEW] != new.entry && !new.is_two_way();
    for at in probes(comparison, pair, lanes.map(|lane| lane.rule_changes().collect())) {
        let has_other_words = comparison.has_one_format && !old.type_name.eq_ignore_ascii_case(&new.type_name);
        if has_other_words || old.kind != new.kind {
            found.add("type", lanes.map(|lane| lane.type_name.clone()));
        }
        // Formats differ in whom a road admits beside its main users.
        let compared = if comparison.has_one_format {
            Participants::ALL
        } else {
            lanes.map(Lane::main_user).into_iter().collect()
        };
        let users = [OLD, NEW].map(|side| lanes[side].access(at[side]).value & compared);
        found.compare("users", users, |users| users.names().join(", "));
        if users.iter().all(|users| users.intersects(Participants::VEHICLES.with(Participant::Rail))) {
            let direction = |lane: &Lane, is_turned| match (lane.is_two_way(), is_turned) {
                (true, _) => "both ways",
                (false, true) if !old.is_two_way() => "the other way",
                (false, _) => "one way",
            };
            found.compare("direction", [direction(old, false), direction(new, is_turned)], str::to_owned);
        }
        let ways = if is_turned { [ways[OLD], ways[NEW].reversed()] } else { ways };
        let mut limits = Vec::new();
        for who in (users[OLD] & users[NEW]).iter() {
            let own = [OLD, NEW].map(|side| limit(lanes[side], who, ways[side], at[side], comparison.has_one_format));
            if !limits.contains(&own) {
                let field =
                    if limits.is_empty() { "speed_limit".into() } else { format!("speed_limit:{}", who.name()) };
                found.compare(&field, own, limit_text);
                limits.push(own);
            }
        }
        let allowed = [OLD, NEW].map(|side| changes_allowed(networks[side], ways[side], at[side]));
        // A lane that has gained or lost its neighbour is not said to have changed for that.
        let keeps_neighbours = || {
            [OLD, NEW].into_iter().all(|side| {
                let mut neighbours = Side::BOTH.into_iter().filter_map(|each| networks[side].change(ways[side], each));
                neighbours.all(|beside| counterparts.pairing.primary(side, beside.lane).is_some())
            })
        };
        if allowed[OLD] != allowed[NEW] && !is_turned && keeps_neighbours() {
            let words =
                |[right, left]: [bool; 2]| ["", "right", "left", "both"][usize::from(right) + 2 * usize::from(left)];
            found.compare("lane_change", allowed.map(words), str::to_owned);
        }
        counterparts.compare_tags(comparison, pair.lanes.map(Item::Lane), &mut found);
        if !found.is_empty() && found.position.is_none() {
            found.position = Some(networks[NEW].centre(pair.lanes[NEW], at[NEW]));
        }
    }
    found
}

/// A right of way that is a signal is compared as that signal.
fn compare_priorities(comparison: &Comparison, counterparts: &Counterparts, changed: &mut LaneChanges) {
    let firsts = comparison.networks.map(|network| {
        let mut firsts = BTreeMap::<_, Vec<_>>::new();
        for priority in network.controls.priorities.iter().filter(|it| !matches!(it.source, RuleSource::Signal(_))) {
            for lane in &priority.yielding {
                firsts.entry(*lane).or_default().extend(priority.first.iter().copied().map(Item::Lane));
            }
        }
        firsts
    });
    for pair in counterparts.pairing.primaries().filter(|_| firsts.iter().any(|firsts| !firsts.is_empty())) {
        let sets = [OLD, NEW].map(|side| firsts[side].get(&pair.lanes[side]).cloned().unwrap_or_default());
        if !counterparts.are_alike(&sets) {
            let (_, found) = changed.entry(pair.lanes[OLD]).or_insert((pair.lanes[NEW], Differences::default()));
            found.add("gives_way_to", [OLD, NEW].map(|side| comparison.names(side, sets[side].iter().copied())));
        }
    }
}
