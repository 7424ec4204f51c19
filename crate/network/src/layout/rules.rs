//! The rules of a part of a lane, for formats in which they cannot change along it or with its direction.

use roadlens_geometry::Station;

use crate::{End, LaneEnd, LaneId, Network, Participant, Participants, RoadClass, Side, SpeedLimit};

/// A junction's lane looks this many lanes ahead for the rules of the roads around it.
const MAX_LANES_WALKED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunRules {
    pub users: Participants,
    /// These of them may also take it against its direction.
    pub two_way: Participants,
    /// The limits are indexed by [`Participant`].
    limits: [Option<SpeedLimit>; Participant::ALL.len()],
    /// This says whether the map has a higher limit for one direction.
    pub has_other_limit: bool,
    pub class: RoadClass,
}

fn lower(a: Option<SpeedLimit>, b: Option<SpeedLimit>) -> Option<SpeedLimit> {
    let speed = |limit: &SpeedLimit| limit.speed().unwrap_or(f64::MAX);
    a.into_iter().chain(b).min_by(|a, b| speed(a).total_cmp(&speed(b)))
}

impl RunRules {
    pub(super) fn at(network: &Network, id: LaneId, s: f64) -> Self {
        let lane = &network[id];
        let users = lane.access(s).value;
        let two_way = users & lane.rules.two_way.value;
        let both_ways = Participant::ALL.map(|who| {
            let around = || Participants::MOTOR_VEHICLES.contains(who).then(|| network.limit_around(id, who))?;
            let limit = |entry| lane.speed_rule(who, entry, s).map(|ruling| ruling.value).or_else(around);
            let back = if two_way.contains(who) { lane.entry.opposite() } else { lane.entry };
            let is_asked = users.contains(who) || (users.is_empty() && who == Participant::Car);
            [lane.entry, back].map(|entry| is_asked.then(|| limit(entry)).flatten())
        });
        Self {
            users,
            two_way,
            limits: both_ways.map(|[forth, back]| lower(forth, back)),
            has_other_limit: both_ways.iter().any(|[forth, back]| forth != back),
            class: network.class_at(id, s),
        }
    }

    pub fn main_user(&self) -> Participant {
        self.users.first().unwrap_or(Participant::Car)
    }

    pub fn limit(&self, who: Participant) -> Option<SpeedLimit> {
        self.limits[who as usize]
    }

    pub(super) fn has_same_limits(&self, other: &Self) -> bool {
        self.limits == other.limits
    }

    pub(super) fn with_lower_limits(self, other: &Self) -> Self {
        Self { limits: std::array::from_fn(|who| lower(self.limits[who], other.limits[who])), ..self }
    }
}

impl Network {
    /// Gives the ends of the lanes beyond one end of a junction's lane, up to the first that is outside the junction.
    fn way_out(&self, end: LaneEnd) -> impl Iterator<Item = LaneEnd> {
        let beyond = |end: LaneEnd| self[end.lane].junction.and_then(|_| self.links(end).first().copied());
        let onward = move |entrance: &LaneEnd| beyond(entrance.opposite());
        std::iter::successors(beyond(end), onward).take(MAX_LANES_WALKED)
    }

    /// Gives the lower of the limits before and after a junction's lane. Maps seldom state one inside a junction.
    fn limit_around(&self, lane: LaneId, who: Participant) -> Option<SpeedLimit> {
        let directed_lane = self.directed_lane(lane);
        let [before, after] =
            [(directed_lane.entrance(), true), (directed_lane.exit(), false)].map(|(end, is_before)| {
                let entry = |end: LaneEnd| if is_before { end.end.opposite() } else { end.end };
                self.way_out(end)
                    .find_map(|end| Some(self[end.lane].speed_rule(who, entry(end), self.s_at(end))?.value))
            });
        lower(before, after)
    }

    /// A junction's road that has no class has that of the road before it.
    fn class_at(&self, lane: LaneId, s: f64) -> RoadClass {
        let stated = |(lane, s): (LaneId, f64)| {
            let (class, _) = self[self[lane].road?].classes.at(Station::within(s, self[lane].range))?;
            Some(*class).filter(|class| *class != RoadClass::Unknown)
        };
        let before = self.way_out(self.directed_lane(lane).entrance()).map(|end| (end.lane, self.s_at(end)));
        [(lane, s)].into_iter().chain(before).find_map(stated).unwrap_or_default()
    }

    /// Tells whether the edge between a right and a left neighbour may be crossed toward each [`Side`], at an s of
    /// each. There is no answer unless some vehicle runs the same way on both.
    pub(super) fn crossings(&self, pair: [LaneId; 2], s: [f64; 2]) -> Option<[bool; 2]> {
        let [right, left] = pair.map(|lane| &self[lane]);
        let run_alike = right.entry == left.entry || right.is_two_way() || left.is_two_way();
        let is_shared = (right.access(s[0]).value & left.access(s[1]).value).intersects(Participants::VEHICLES);
        let is_allowed = |toward: Side| {
            let from = pair[toward.opposite() as usize];
            let mut directed_lanes = End::BOTH.into_iter().filter_map(|entry| self.legal(from, entry));
            self[from].may_cross(toward, s[toward.opposite() as usize])
                && directed_lanes
                    .any(|directed_lane| self.neighbour(directed_lane, directed_lane.side(toward)).is_some())
        };
        (run_alike && is_shared).then(|| Side::BOTH.map(is_allowed))
    }
}
