//! Answers from the rules of one lane, along s.

use roadlens_geometry::{Piecewise, Station, sort_by_number};

use super::Lane;
use crate::{End, Participant, Participants, RuleSource, Ruling, Side, SpeedLimit, SpeedRule};

impl Lane {
    fn station(&self, s: f64) -> Station {
        Station::within(s, self.range)
    }

    /// Gives the participants that may be on the lane at an s.
    pub fn access(&self, s: f64) -> Ruling<Participants> {
        let by_type = Ruling { value: self.rules.by_type, source: RuleSource::LaneType };
        self.rules.access.at(self.station(s)).map_or(by_type, |(access, _)| *access)
    }

    /// Gives each range of s with those who may be on it, in order of s.
    pub fn access_zones(&self) -> Vec<([f64; 2], Participants)> {
        self.zones(self.rules.access.starts_within(self.range), |s| self.access(s).value)
    }

    /// Cuts the lane at those of some places where a value changes.
    fn zones<T: Copy + PartialEq>(
        &self,
        places: impl Iterator<Item = f64>,
        value: impl Fn(f64) -> T,
    ) -> Vec<([f64; 2], T)> {
        let mut starts: Vec<_> = places.chain([self.range[0]]).map(|s| (s, value(s))).collect();
        sort_by_number(&mut starts, |(s, _)| *s);
        starts.dedup_by_key(|(_, value)| *value);
        let ends = starts.iter().skip(1).map(|(s, _)| *s).chain([self.range[1]]);
        starts.iter().zip(ends).map(|((start, value), end)| ([*start, end], *value)).collect()
    }

    /// Replaces the access that the lane's type gives, from each record's start. The lane must have its range.
    pub fn set_access(&mut self, records: Piecewise<Ruling<Participants>>) {
        self.rules.access = records;
        let starts = [self.range[0]].into_iter().chain(self.rules.access.starts_within(self.range));
        self.rules.users = starts.fold(Participants::ALL, |users, s| users & self.access(s).value);
    }

    /// Closes a range of s to some participants.
    pub fn prohibit(&mut self, who: Participants, range @ [from, to]: [f64; 2], source: RuleSource) {
        let old = [self.range[0]].into_iter().chain(self.rules.access.starts_within(self.range));
        let mut starts: Vec<_> =
            old.chain(range.into_iter().filter(|s| (self.range[0]..self.range[1]).contains(s))).collect();
        sort_by_number(&mut starts, |s| *s);
        let record = |s: f64| match self.access(s) {
            old if from <= s && s < to && old.value.intersects(who) => (s, Ruling { value: old.value - who, source }),
            old => (s, old),
        };
        let mut records: Vec<_> = starts.into_iter().map(record).collect();
        records.dedup_by_key(|(_, access)| access.value);
        self.set_access(records.into_iter().collect());
    }

    /// Gives the participants that may use all of the lane's length.
    pub fn users(&self) -> Participants {
        self.rules.users
    }

    /// Gives the participants that may use all of the lane from one end.
    pub fn users_from(&self, entry: End) -> Participants {
        if entry == self.entry { self.users() } else { self.users() & self.rules.two_way.value }
    }

    /// Answers that name no participant are for this one. A lane that is open to nobody answers as for a car.
    pub fn main_user(&self) -> Participant {
        self.users().first().unwrap_or(Participant::Car)
    }

    /// Tells whether a passenger car may use the lane.
    pub fn is_drivable(&self) -> bool {
        self.users().contains(Participant::Car)
    }

    /// Answers for the lane's main user.
    pub fn is_two_way(&self) -> bool {
        self.rules.two_way.value.contains(self.main_user())
    }

    /// Gives the rule for one who enters at an end, unless neither the map nor its format has one.
    pub fn speed_rule(&self, who: Participant, entry: End, s: f64) -> Option<Ruling<SpeedLimit>> {
        let binds = |rule: &&SpeedRule| rule.who.contains(who) && rule.entry.is_none_or(|own| own == entry);
        self.rules.speeds.iter().filter(binds).find_map(|rule| *rule.limits.at(self.station(s))?.0)
    }

    /// Gives the main user's limit in m/s.
    pub fn speed_limit_from(&self, entry: End, s: f64) -> Option<f64> {
        self.speed_rule(self.main_user(), entry, s)?.value.speed()
    }

    /// Gives the main user's limit in m/s, in the lane's own direction.
    pub fn speed_limit(&self, s: f64) -> Option<f64> {
        self.speed_limit_from(self.entry, s)
    }

    /// Gives the places inside it at which a limit may change, in no order.
    pub fn speed_changes(&self) -> impl Iterator<Item = f64> {
        self.rules.speeds.iter().flat_map(|rule| rule.limits.starts_within(self.range))
    }

    /// Gives each range of s with its main user's limit, in order of s.
    pub fn speed_zones(&self, entry: End) -> Vec<([f64; 2], Option<Ruling<SpeedLimit>>)> {
        self.zones(self.speed_changes(), |s| self.speed_rule(self.main_user(), entry, s))
    }

    /// Gives the places inside it at which a limit, its users or the right to change lanes may change, in no order.
    pub fn rule_changes(&self) -> impl Iterator<Item = f64> {
        let crossings = self.rules.crossable.iter().flat_map(|side| side.starts_within(self.range));
        self.speed_changes().chain(self.rules.access.starts_within(self.range)).chain(crossings)
    }

    /// Tells whether a lane change that is allowed over one of its edges is allowed at an s.
    pub fn may_cross(&self, edge: Side, s: f64) -> bool {
        self.rules.crossable[edge as usize].at(self.station(s)).is_none_or(|(is_crossable, _)| *is_crossable)
    }
}
