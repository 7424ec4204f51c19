//! Finds the crossing lanelets that must wait for each lanelet. Autoware does not watch those, so doubtful ones are
//! left out.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use roadlens_network::{Control, End, LaneId, Network, Participants, Priority, Run};

use super::{
    Writer, lanelet_member,
    movements::Movement,
    stops::{Entry, Stops},
    tagging::tags,
};

/// Two approaches cross if the size of their cosine is under the first value, and are oncoming below the second.
const CROSSING: f64 = 0.45;
const ONCOMING: f64 = -0.7;
/// A lane is searched for others in steps of this length, and at these fractions of its width.
const PROBE_SPACING: f64 = 1.0;
const PROBES_ACROSS: [f64; 3] = [0.05, 0.5, 0.95];
const MAX_PROBES: f64 = 300.0;

struct Rules<'a> {
    network: &'a Network,
    runs: &'a [Run],
    stops: &'a Stops,
    movements: &'a [Option<Movement>],
    /// The priorities are indexed by the lanes that give way in them.
    priorities: HashMap<LaneId, Vec<&'a Priority>>,
}

impl Movement {
    fn turns_across(&self, other: &Self) -> bool {
        let is_toward =
            self.side().is_some_and(|side| side.sign() * self.heading.perp_dot(other.start - self.start) > 0.0);
        is_toward && self.heading.dot(other.heading) < ONCOMING
    }
}

fn lanes(run: &Run) -> impl Iterator<Item = LaneId> {
    run.parts.iter().map(|part| part.directed_lane.lane)
}

impl Rules<'_> {
    fn is_stated(&self, [first, second]: [usize; 2]) -> bool {
        let mut stated = lanes(&self.runs[second]).filter_map(|lane| self.priorities.get(&lane)).flatten();
        stated.any(|priority| lanes(&self.runs[first]).any(|lane| priority.first.contains(&lane)))
    }

    /// Returns `None` for a two-way run, whose element would apply to both directions.
    fn movement(&self, run: usize) -> Option<&Movement> {
        let rules = &self.runs[run].rules;
        self.movements[run].as_ref().filter(|_| !rules.two_way.contains(rules.main_user()))
    }

    /// Returns whether the lights of two entries share a head or a controller.
    fn change_together(&self, [own, other]: [&Entry; 2]) -> bool {
        let control = |index: &usize| -> &Control { &self.network.controls.controls[*index] };
        let objects: HashSet<_> = own.lights.iter().flat_map(|light| &control(light).objects).collect();
        other.lights.iter().flat_map(|light| &control(light).objects).any(|object| objects.contains(object))
    }

    /// Returns whether the second of two runs that overlap waits for the first.
    fn waits(&self, pair @ [first, second]: [usize; 2]) -> bool {
        let stated = [pair, [second, first]].map(|pair| self.is_stated(pair));
        let (Some(own), Some(other)) = (self.movement(first), self.movement(second)) else {
            return stated == [true, false];
        };
        let free = Entry::default();
        let entries = [own, other].map(|movement| self.stops.entries.get(&movement.first).unwrap_or(&free));
        let waits_to_turn = other.turns_across(own) && !own.turns_across(other);
        let is_crossing = own.heading.dot(other.heading).abs() < CROSSING;
        match entries.map(|entry| !entry.lights.is_empty()) {
            // While one run has green, the other has red.
            [true, true] if is_crossing && !self.change_together(entries) => true,
            // A priority that is stated for when the lights are off does not let one turn across a green.
            [true, true] => !stated[1] && !own.turns_across(other) && (waits_to_turn || stated[0]),
            _ if stated != [false; 2] => stated == [true, false],
            [true, false] => entries[1].has_sign,
            [false, true] => false,
            [false, false] => !entries[0].is_in_doubt && (entries[1].has_sign || waits_to_turn),
        }
    }
}

impl Writer<'_, '_> {
    /// Returns the other runs that overlap a run and do not start from the same place.
    fn conflicts(&self, run: usize) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        for part in &self.layout.runs[run].parts {
            let count = (part.length() / PROBE_SPACING).floor().min(MAX_PROBES);
            for step in 0..count as usize {
                let s = part.range[0] + part.length() * (step as f64 + 0.5) / count;
                let [right, left] = self.network.edges(part.directed_lane.lane, s);
                found.extend(PROBES_ACROSS.into_iter().flat_map(|across| self.runs_under(right.lerp(left, across))));
            }
        }
        let [start, end] = End::BOTH.map(|end| self.layout.knots(run.into(), end));
        found.retain(|other| {
            let [other_start, other_end] = End::BOTH.map(|end| self.layout.knots((*other).into(), end));
            other_start != start && other_start != end && other_end != start
        });
        found
    }

    pub(super) fn write_right_of_way(&mut self, stops: &Stops, movements: &[Option<Movement>]) {
        let (network, runs, mut priorities) = (self.network, &self.layout.runs, HashMap::<_, Vec<_>>::new());
        for priority in &network.controls.priorities {
            priority.yielding.iter().for_each(|lane| priorities.entry(*lane).or_default().push(priority));
        }
        let rules = Rules { network, runs, stops, movements, priorities };
        let junction = |run: usize| network[runs[run].lane].junction;
        let controlled = stops.entries.iter().filter(|(_, entry)| entry.has_sign || !entry.lights.is_empty());
        let controlled: HashSet<_> = controlled.map(|(way, _)| junction(way.run)).collect();
        let is_ruled = |run: &usize| {
            (movements[*run].is_some() && controlled.contains(&junction(*run)))
                || lanes(&runs[*run]).any(|lane| rules.priorities.contains_key(&lane))
        };
        let is_for_vehicles = |run: &usize| runs[*run].rules.users.intersects(Participants::VEHICLES);
        let mut waiting = BTreeMap::<_, BTreeSet<_>>::new();
        for run in (0..runs.len()).filter(is_for_vehicles).filter(is_ruled) {
            let pairs = self.conflicts(run).into_iter().flat_map(|other| [[run, other], [other, run]]);
            let is_comparable = |pair: &[usize; 2]| {
                let [own, other] = pair.map(junction);
                (own == other && controlled.contains(&own)) || rules.is_stated(*pair)
            };
            for [first, second] in pairs.filter(|pair| is_comparable(pair) && rules.waits(*pair)) {
                waiting.entry(first).or_default().insert(second);
            }
        }
        // Autoware wants one element for each lanelet with right of way, to which that lanelet alone refers.
        for (first, others) in waiting {
            let yielding = others.into_iter().map(|other| lanelet_member("yield", other));
            let members: Vec<_> = [lanelet_member("right_of_way", first)].into_iter().chain(yielding).collect();
            self.add_element(&members, tags([("subtype", "right_of_way")]), [first]);
        }
    }
}
