//! Carries the limits that signs post along the lanes after them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use roadlens_geometry::sort_by_number;

use super::{Participant, Participants, RuleSource, Ruling, SpeedLimit, SpeedRule, SpeedScope};
use crate::{Course, End, LaneId, Network, RoadId, SignalId};

/// A narrower entrance is a taper, over which no traffic joins a lane.
const NARROWEST_ENTRANCE: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpeedOrder {
    /// In m/s.
    Start(f64),
    /// It ends any limit of its scope.
    End,
    /// The sign's own limit has run for the distance that it gives.
    Expiry,
}

/// What one sign orders on one directed lane.
#[derive(Clone, Copy, Debug)]
pub struct SpeedSign {
    pub signal: SignalId,
    pub course: Course,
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
    /// The road on which its sign stands.
    road: Option<RoadId>,
    /// The last limit that it has passed among the lanes' own records.
    recorded: Option<SpeedLimit>,
}

/// The signs of one scope, as they bind one participant.
struct Pass<'a> {
    network: &'a Network,
    scope: SpeedScope,
    who: Participant,
    signs: BTreeMap<Course, Vec<&'a SpeedSign>>,
    /// What holds at the entrance of each lane that a limit has reached. Nothing where it was then found to end there.
    entering: BTreeMap<Course, Option<Posted>>,
}

impl Pass<'_> {
    /// A limit that the lane's records state; a default is none.
    fn recorded(&self, course: Course, s: f64) -> Option<SpeedLimit> {
        let ruling = self.network[course.lane].speed_rule(self.who, course.entry, s)?;
        (!matches!(ruling.source, RuleSource::Default(_))).then_some(ruling.value)
    }

    /// A sign has preference on its own road. Further on, a record that is new or lower shows that it has ended.
    fn past_record(&self, posted: Posted, course: Course, s: f64) -> Option<Posted> {
        let Some(recorded) = self.recorded(course, s) else { return Some(posted) };
        let is_lower = recorded.speed().is_some_and(|speed| speed < posted.speed - 0.01);
        let is_new = posted.recorded.map_or(is_lower, |before| before != recorded);
        let is_own_road = self.network[course.lane].road == posted.road;
        (is_own_road || !is_new).then_some(Posted { recorded: Some(recorded), ..posted })
    }

    /// Each range of s with what holds on it, in the order of travel. The last is the lane's exit alone.
    fn along(&self, course: Course) -> Vec<([f64; 2], Option<Posted>)> {
        let (lane, sense) = (&self.network[course.lane], if course.entry == End::Start { 1.0 } else { -1.0 });
        let [entrance, exit] = [course.entry, course.entry.opposite()].map(|end| lane.range[end as usize]);
        let signs = self.signs.get(&course).into_iter().flatten();
        let signs = signs.map(|sign| (sign.s.clamp(lane.range[0], lane.range[1]), Some(**sign)));
        let mut events: Vec<_> = lane.speed_changes().chain([entrance]).map(|s| (s, None)).collect();
        // At one place, an end comes before the start of the next limit.
        events.extend(signs.clone().filter(|(_, sign)| !matches!(sign.map(|s| s.order), Some(SpeedOrder::Start(_)))));
        events.extend(signs.filter(|(_, sign)| matches!(sign.map(|s| s.order), Some(SpeedOrder::Start(_)))));
        sort_by_number(&mut events, |(s, _)| sense * s);
        let mut posted = self.entering.get(&course).copied().flatten();
        let ends = events.iter().skip(1).map(|(s, _)| *s).chain([exit]);
        let step = |(&(s, sign), end): (&(f64, Option<SpeedSign>), f64)| {
            posted = match sign {
                Some(SpeedSign { signal, scope, order: SpeedOrder::Start(speed), .. }) if scope == self.scope => {
                    Some(Posted { signal, speed, road: lane.road, recorded: self.recorded(course, s.midpoint(end)) })
                }
                Some(SpeedSign { signal, order: SpeedOrder::Expiry, .. }) => posted.filter(|old| old.signal != signal),
                Some(_) => None,
                None => posted.and_then(|posted| self.past_record(posted, course, s.midpoint(end))),
            };
            ([s, end], posted)
        };
        events.iter().zip(ends).map(step).collect()
    }

    fn leaving(&self, course: Course) -> Option<Posted> {
        self.along(course).last()?.1
    }

    fn is_open(&self, course: &Course) -> bool {
        self.network[course.lane].users_from(course.entry).contains(self.who)
    }

    /// The lanes whose traffic comes into one at its entrance.
    fn feeders(&self, course: Course) -> impl Iterator<Item = Course> {
        self.network.predecessors(course).filter(|before| self.is_open(before))
    }

    /// The lanes of a road that begin beside one, and that no lane leads into.
    fn opening_beside(&self, course: Course) -> Vec<Course> {
        let (network, lane) = (self.network, &self.network[course.lane]);
        let part = if course.entry == End::Start { lane.parts.first() } else { lane.parts.last() };
        let beside = part.into_iter().flat_map(|(section, _)| &network[*section].lanes);
        let opens = |other: &Course| {
            let entrance = course.entry as usize;
            network[other.lane].range[entrance] == lane.range[entrance] && self.feeders(*other).next().is_none()
        };
        let others = beside.filter(|other| **other != course.lane).map(|lane| Course { lane: *lane, ..course });
        others.filter(|other| self.is_open(other)).filter(opens).collect()
    }

    /// Gives each lane that a limit can reach the first one that does.
    fn spread(&mut self) {
        let mut queue: VecDeque<_> = self.signs.keys().copied().collect();
        while let Some(course) = queue.pop_front() {
            let Some(posted) = self.leaving(course) else { continue };
            let next: Vec<_> = self.network.successors(course).filter(|next| self.is_open(next)).collect();
            let opening: Vec<_> = next.iter().flat_map(|next| self.opening_beside(*next)).collect();
            for next in next.into_iter().chain(opening) {
                self.entering.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(posted)
                });
            }
        }
    }

    /// Whether the traffic that comes into a lane is under the limit that it was given.
    fn is_upheld(&self, course: Course, posted: Posted) -> bool {
        let is_wide = |before: &Course| {
            let [right, left] = self.network.facing_edges(before.exit());
            right.distance(left) >= NARROWEST_ENTRANCE
        };
        let agrees = |other: Option<Posted>| other.is_some_and(|other| other.speed == posted.speed);
        let feeders: Vec<_> = self.feeders(course).collect();
        if feeders.is_empty() {
            let parts = &self.network[course.lane].parts;
            let beside = parts.iter().flat_map(|(section, _)| &self.network[*section].lanes);
            let fed = beside.map(|lane| Course { lane: *lane, ..course });
            return fed.flat_map(|other| self.feeders(other)).any(|before| agrees(self.leaving(before)));
        }
        feeders.iter().any(|before| agrees(self.leaving(*before)))
            && (self.scope != SpeedScope::Road
                || feeders.iter().filter(|before| is_wide(before)).all(|before| agrees(self.leaving(*before))))
    }

    /// Ends each limit where traffic joins that is not under it, and so on down the road.
    fn prune(&mut self) {
        let mut queue: VecDeque<_> = self.entering.keys().copied().collect();
        while let Some(course) = queue.pop_front() {
            if self.entering.get(&course).copied().flatten().is_some_and(|posted| !self.is_upheld(course, posted)) {
                self.entering.insert(course, None);
                for next in self.network.successors(course) {
                    queue.extend(self.opening_beside(next).into_iter().chain([next]));
                }
            }
        }
    }

    fn rules(&self, who: Participants) -> Vec<(Course, SpeedRule)> {
        let unsigned = self.entering.keys().filter(|course| !self.signs.contains_key(course));
        let rule = |course: &Course| {
            let ranges = self.along(*course).into_iter().filter(|([from, to], _)| from != to);
            let limits = ranges.map(|([from, to], posted)| {
                let is_own_limit_lower = |posted: &Posted| {
                    let recorded = self.recorded(*course, from.midpoint(to)).and_then(SpeedLimit::speed);
                    self.scope == SpeedScope::Town && recorded.is_some_and(|speed| speed < posted.speed)
                };
                let ruling = |Posted { signal, speed, .. }| Ruling {
                    value: SpeedLimit::Max(speed),
                    source: RuleSource::Signal(signal),
                };
                (from.min(to), posted.filter(|posted| !is_own_limit_lower(posted)).map(ruling))
            });
            let rule = SpeedRule { who, entry: Some(course.entry), limits: limits.collect() };
            rule.limits.records().iter().any(|(_, limit)| limit.is_some()).then_some((*course, rule))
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
    /// The lanes between some lanes and the signs that set their limits.
    pub fn lanes_to_speed_signs(&self, lanes: &[LaneId]) -> BTreeSet<LaneId> {
        let posted = |course: Course, end: End| {
            let lane = &self[course.lane];
            let source = lane.speed_rule(lane.main_user(), course.entry, lane.range[end as usize])?.source;
            matches!(source, RuleSource::Signal(_)).then_some(source)
        };
        let (mut found, mut open) = (BTreeSet::new(), lanes.iter().map(|lane| self.course(*lane)).collect::<Vec<_>>());
        while let Some(course) = open.pop() {
            let Some(source) = posted(course, course.entry) else { continue };
            // A lane that opens has its limit from those beside it.
            let beside = self[course.lane].parts.iter().flat_map(|(section, _)| &self[*section].lanes);
            let abreast = [course].into_iter().chain(beside.map(|lane| Course { lane: *lane, ..course }));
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
                    pass.signs.entry(sign.course).or_default().push(sign);
                }
                pass.spread();
                pass.prune();
                rules.extend(pass.rules(group));
            }
        }
        for (course, rule) in rules.into_iter().rev() {
            self[course.lane].rules.speeds.insert(0, rule);
        }
    }
}
