//! Carries the limits that signs post along the lanes after them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use roadlens_geometry::sort_by_number;

use crate::{
    DirectedLane, End, LaneId, Network, Participant, Participants, RoadId, RuleSource, Ruling, SignalId, SpeedLimit,
    SpeedRule, SpeedScope,
};

/// A narrower entrance is a taper, over which no traffic joins a lane.
const NARROWEST_ENTRANCE: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpeedOrder {
    /// The limit is in m/s.
    Start(f64),
    /// This sign ends any limit of its scope.
    End,
    /// The sign's own limit has run for the distance that it gives.
    Expiry,
}

/// What one sign orders on one directed lane.
#[derive(Clone, Copy, Debug)]
pub struct SpeedSign {
    pub signal: SignalId,
    pub directed_lane: DirectedLane,
    pub s: f64,
    pub who: Participants,
    pub scope: SpeedScope,
    pub order: SpeedOrder,
}

/// A posted limit, on its way along the lanes.
#[derive(Clone, Copy)]
struct Posted {
    signal: SignalId,
    speed: f64,
    /// This is the road on which its sign stands.
    road: Option<RoadId>,
    /// This is the last limit that it has passed among the lanes' own records.
    recorded: Option<SpeedLimit>,
}

/// The signs of one scope, as they bind one participant.
struct Pass<'a> {
    network: &'a Network,
    scope: SpeedScope,
    who: Participant,
    signs: BTreeMap<DirectedLane, Vec<&'a SpeedSign>>,
    /// This limit holds at the entrance of each lane that one has reached. It is missing where it was then found to end
    /// there.
    entering: BTreeMap<DirectedLane, Option<Posted>>,
}

impl Pass<'_> {
    /// Gives a limit that the lane's records state; a default is none.
    fn recorded(&self, directed_lane: DirectedLane, s: f64) -> Option<SpeedLimit> {
        let ruling = self.network[directed_lane.lane].speed_rule(self.who, directed_lane.entry, s)?;
        (!matches!(ruling.source, RuleSource::Default(_))).then_some(ruling.value)
    }

    /// A sign has preference on its own road. Further on, a record that is new or lower shows that it has ended.
    fn past_record(&self, posted: Posted, directed_lane: DirectedLane, s: f64) -> Option<Posted> {
        let Some(recorded) = self.recorded(directed_lane, s) else { return Some(posted) };
        let is_lower = recorded.speed().is_some_and(|speed| speed < posted.speed - 0.01);
        let is_new = posted.recorded.map_or(is_lower, |before| before != recorded);
        let is_own_road = self.network[directed_lane.lane].road == posted.road;
        (is_own_road || !is_new).then_some(Posted { recorded: Some(recorded), ..posted })
    }

    /// Gives each range of s with what holds on it, in the order of travel. The last is the lane's exit alone.
    fn along(&self, directed_lane: DirectedLane) -> Vec<([f64; 2], Option<Posted>)> {
        let (lane, sense) =
            (&self.network[directed_lane.lane], if directed_lane.entry == End::Start { 1.0 } else { -1.0 });
        let [entrance, exit] =
            [directed_lane.entry, directed_lane.entry.opposite()].map(|end| lane.range[end as usize]);
        let signs = self.signs.get(&directed_lane).into_iter().flatten();
        let signs = signs.map(|sign| (sign.s.clamp(lane.range[0], lane.range[1]), Some(**sign)));
        let mut events: Vec<_> = lane.speed_changes().chain([entrance]).map(|s| (s, None)).collect();
        // At one place, an end comes before the start of the next limit.
        events.extend(signs.clone().filter(|(_, sign)| !matches!(sign.map(|s| s.order), Some(SpeedOrder::Start(_)))));
        events.extend(signs.filter(|(_, sign)| matches!(sign.map(|s| s.order), Some(SpeedOrder::Start(_)))));
        sort_by_number(&mut events, |(s, _)| sense * s);
        let mut posted = self.entering.get(&directed_lane).copied().flatten();
        let ends = events.iter().skip(1).map(|(s, _)| *s).chain([exit]);
        let step = |(&(s, sign), end): (&(f64, Option<SpeedSign>), f64)| {
            posted = match sign {
                Some(SpeedSign { signal, scope, order: SpeedOrder::Start(speed), .. }) if scope == self.scope => {
                    Some(Posted {
                        signal,
                        speed,
                        road: lane.road,
                        recorded: self.recorded(directed_lane, s.midpoint(end)),
                    })
                }
                Some(SpeedSign { signal, order: SpeedOrder::Expiry, .. }) => posted.filter(|old| old.signal != signal),
                Some(_) => None,
                None => posted.and_then(|posted| self.past_record(posted, directed_lane, s.midpoint(end))),
            };
            ([s, end], posted)
        };
        events.iter().zip(ends).map(step).collect()
    }

    fn leaving(&self, directed_lane: DirectedLane) -> Option<Posted> {
        self.along(directed_lane).last()?.1
    }

    fn is_open(&self, directed_lane: &DirectedLane) -> bool {
        self.network[directed_lane.lane].users_from(directed_lane.entry).contains(self.who)
    }

    /// Gives the lanes whose traffic comes into one at its entrance.
    fn feeders(&self, directed_lane: DirectedLane) -> impl Iterator<Item = DirectedLane> {
        self.network.predecessors(directed_lane).filter(|before| self.is_open(before))
    }

    /// Gives the lanes of a road that begin beside one, and that no lane leads into.
    fn opening_beside(&self, directed_lane: DirectedLane) -> Vec<DirectedLane> {
        let (network, lane) = (self.network, &self.network[directed_lane.lane]);
        let part = if directed_lane.entry == End::Start { lane.parts.first() } else { lane.parts.last() };
        let beside = part.into_iter().flat_map(|(section, _)| &network[*section].lanes);
        let opens = |other: &DirectedLane| {
            let entrance = directed_lane.entry as usize;
            network[other.lane].range[entrance] == lane.range[entrance] && self.feeders(*other).next().is_none()
        };
        let others = beside
            .filter(|other| **other != directed_lane.lane)
            .map(|lane| DirectedLane { lane: *lane, ..directed_lane });
        others.filter(|other| self.is_open(other)).filter(opens).collect()
    }

    /// Gives each lane that a limit can reach the first one that does.
    fn spread(&mut self) {
        let mut queue: VecDeque<_> = self.signs.keys().copied().collect();
        while let Some(directed_lane) = queue.pop_front() {
            let Some(posted) = self.leaving(directed_lane) else { continue };
            let next: Vec<_> = self.network.successors(directed_lane).filter(|next| self.is_open(next)).collect();
            let opening: Vec<_> = next.iter().flat_map(|next| self.opening_beside(*next)).collect();
            for next in next.into_iter().chain(opening) {
                self.entering.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(posted)
                });
            }
        }
    }

    /// Tells whether the traffic that comes into a lane is under the limit that it was given.
    fn is_upheld(&self, directed_lane: DirectedLane, posted: Posted) -> bool {
        let is_wide = |before: &DirectedLane| {
            let [right, left] = self.network.facing_edges(before.exit());
            right.distance(left) >= NARROWEST_ENTRANCE
        };
        let agrees = |other: Option<Posted>| other.is_some_and(|other| other.speed == posted.speed);
        let feeders: Vec<_> = self.feeders(directed_lane).collect();
        if feeders.is_empty() {
            let parts = &self.network[directed_lane.lane].parts;
            let beside = parts.iter().flat_map(|(section, _)| &self.network[*section].lanes);
            let fed = beside.map(|lane| DirectedLane { lane: *lane, ..directed_lane });
            return fed.flat_map(|other| self.feeders(other)).any(|before| agrees(self.leaving(before)));
        }
        feeders.iter().any(|before| agrees(self.leaving(*before)))
            && (self.scope != SpeedScope::Road
                || feeders.iter().filter(|before| is_wide(before)).all(|before| agrees(self.leaving(*before))))
    }

    /// Ends each limit where traffic joins that is not under it, and so on down the road.
    fn prune(&mut self) {
        let mut queue: VecDeque<_> = self.entering.keys().copied().collect();
        while let Some(directed_lane) = queue.pop_front() {
            if self
                .entering
                .get(&directed_lane)
                .copied()
                .flatten()
                .is_some_and(|posted| !self.is_upheld(directed_lane, posted))
            {
                self.entering.insert(directed_lane, None);
                for next in self.network.successors(directed_lane) {
                    queue.extend(self.opening_beside(next).into_iter().chain([next]));
                }
            }
        }
    }

    fn rules(&self, who: Participants) -> Vec<(DirectedLane, SpeedRule)> {
        let unsigned = self.entering.keys().filter(|directed_lane| !self.signs.contains_key(directed_lane));
        let rule = |directed_lane: &DirectedLane| {
            let ranges = self.along(*directed_lane).into_iter().filter(|([from, to], _)| from != to);
            let limits = ranges.map(|([from, to], posted)| {
                let is_own_limit_lower = |posted: &Posted| {
                    let recorded = self.recorded(*directed_lane, from.midpoint(to)).and_then(SpeedLimit::speed);
                    self.scope == SpeedScope::Town && recorded.is_some_and(|speed| speed < posted.speed)
                };
                let ruling = |Posted { signal, speed, .. }| Ruling {
                    value: SpeedLimit::Max(speed),
                    source: RuleSource::Signal(signal),
                };
                (from.min(to), posted.filter(|posted| !is_own_limit_lower(posted)).map(ruling))
            });
            let rule = SpeedRule { who, entry: Some(directed_lane.entry), limits: limits.collect() };
            rule.limits.records().iter().any(|(_, limit)| limit.is_some()).then_some((*directed_lane, rule))
        };
        self.signs.keys().chain(unsigned).filter_map(rule).collect()
    }
}

/// Splits the participants into groups whose members the same signs bind.
fn groups(signs: &[SpeedSign]) -> Vec<Participants> {
    signs.iter().fold(vec![Participants::ALL], |groups, sign| {
        let parts = groups.into_iter().flat_map(|group| [group & sign.who, group - sign.who]);
        parts.filter(|part| !part.is_empty()).collect()
    })
}

impl Network {
    /// Gives the lanes between some lanes and the signs that set their limits.
    pub fn lanes_to_speed_signs(&self, lanes: &[LaneId]) -> BTreeSet<LaneId> {
        let posted = |directed_lane: DirectedLane, end: End| {
            let lane = &self[directed_lane.lane];
            let source = lane.speed_rule(lane.main_user(), directed_lane.entry, lane.range[end as usize])?.source;
            matches!(source, RuleSource::Signal(_)).then_some(source)
        };
        let (mut found, mut open) =
            (BTreeSet::new(), lanes.iter().map(|lane| self.directed_lane(*lane)).collect::<Vec<_>>());
        while let Some(directed_lane) = open.pop() {
            let Some(source) = posted(directed_lane, directed_lane.entry) else { continue };
            // A lane that opens has its limit from those beside it.
            let beside = self[directed_lane.lane].parts.iter().flat_map(|(section, _)| &self[*section].lanes);
            let abreast =
                [directed_lane].into_iter().chain(beside.map(|lane| DirectedLane { lane: *lane, ..directed_lane }));
            let feeders = abreast.flat_map(|other| self.predecessors(other));
            let same = feeders.filter(|before| posted(*before, before.entry.opposite()) == Some(source));
            open.extend(same.filter(|before| found.insert(before.lane)));
        }
        found
    }

    /// The lanes must have their links, their users and the limits of their own records.
    pub fn post_speed_signs(&mut self, signs: &[SpeedSign]) {
        let mut rules = Vec::new();
        for scope in [SpeedScope::Road, SpeedScope::Zone, SpeedScope::Town] {
            for (group, who) in groups(signs).into_iter().filter_map(|group| Some((group, group.first()?))) {
                let mut pass = Pass { network: self, scope, who, signs: BTreeMap::new(), entering: BTreeMap::new() };
                // The start or end of a zone or town also ends a limit along the road.
                let concerns = |sign: &&SpeedSign| sign.scope == scope || scope == SpeedScope::Road;
                for sign in signs.iter().filter(|sign| sign.who.contains(who)).filter(concerns) {
                    pass.signs.entry(sign.directed_lane).or_default().push(sign);
                }
                pass.spread();
                pass.prune();
                rules.extend(pass.rules(group));
            }
        }
        for (directed_lane, rule) in rules.into_iter().rev() {
            self[directed_lane.lane].rules.speeds.insert(0, rule);
        }
    }
}
