use fastrand::Rng;
use roadlens_network::{DirectedLane, Network, Transition};

/// A link whose lanes are further apart is broken, and the car does not hide that by jumping.
pub const MAX_JUMP: f64 = Network::MAX_JUMP;
const NARROWEST: f64 = 1.5;

/// The reason why a car cannot go on from a lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeadEnd {
    NoSuccessor,
    NotDrivable(DirectedLane),
    /// The linked lane's traffic comes the other way.
    Oncoming(DirectedLane),
    Gap(DirectedLane, f64),
    /// The route turns off behind the car.
    MissedBranch(DirectedLane),
}

impl DeadEnd {
    pub(crate) fn after(network: &Network, directed_lane: DirectedLane) -> Self {
        let at_exit = network.transitions(directed_lane).filter(|way| way.leave == network.s_at(directed_lane.exit()));
        let drivable = at_exit.map(|way| way.to).find(|next| network[next.lane].is_drivable());
        let oncoming = network.links(directed_lane.exit()).first().map(|link| network.directed_lane(link.lane));
        (drivable.map(|next| Self::Gap(next, gap(network, directed_lane, next))))
            .or(network.successors(directed_lane).next().map(Self::NotDrivable))
            .or(oncoming.map(Self::Oncoming))
            .unwrap_or(Self::NoSuccessor)
    }

    /// Returns a clause that completes "the lane ends and".
    pub fn describe(self, network: &Network) -> String {
        let name = |directed_lane| network.directed_lane_name(directed_lane);
        match self {
            Self::NoSuccessor => "has no successor".into(),
            Self::NotDrivable(next) => {
                format!("its successor {} {}", name(next), network.why_closed_to_cars(&network[next.lane]))
            }
            Self::Oncoming(next) => format!("is linked to {}, which runs the other way", name(next)),
            Self::MissedBranch(next) => format!("the car came onto it past the turn to {}", name(next)),
            Self::Gap(next, gap) => format!("its successor {} starts {gap:.2} m away", name(next)),
        }
    }
}

/// Returns the distance between two linked lanes.
pub fn gap(network: &Network, from: DirectedLane, to: DirectedLane) -> f64 {
    let Transition { leave, enter, .. } = network.transition(from, to).expect("the lanes are linked");
    network.centre(from.lane, leave).distance(network.centre(to.lane, enter))
}

/// Returns the lanes that lead onto a directed lane, at its entrance or partway.
fn sources(network: &Network, directed_lane: DirectedLane) -> Vec<DirectedLane> {
    let mut sources: Vec<_> =
        network.predecessors(directed_lane).chain(network.branch_sources(directed_lane)).collect();
    sources.sort();
    sources.dedup();
    sources
}

/// Chooses where to start and which way to turn. Its tables are indexed by [`DirectedLane::index`].
#[derive(Clone)]
pub struct Navigator {
    onward: Vec<Vec<DirectedLane>>,
    /// A car can drive this far from a directed lane's entrance. The range is infinite if a circuit can be reached.
    range: Vec<f64>,
    visits: Vec<u32>,
    /// The ego may start on these lanes.
    starts: Vec<DirectedLane>,
    /// Other cars may start on these lanes. Each is paired with the total length of lanes up to its end.
    places: Vec<(f64, DirectedLane)>,
    /// Cars come onto the map on these lanes.
    entrances: Vec<DirectedLane>,
    pub rng: Rng,
}

impl Navigator {
    pub fn new(network: &Network, seed: u64) -> Self {
        let drivable: Vec<_> =
            network.directed_lanes().filter(|directed_lane| network[directed_lane.lane].is_drivable()).collect();
        let mut onward = vec![Vec::new(); 2 * network.lanes.len()];
        for &directed_lane in &drivable {
            let can_follow = |next: &DirectedLane| {
                network[next.lane].is_drivable() && gap(network, directed_lane, *next) <= MAX_JUMP
            };
            for next in network.transitions(directed_lane).map(|way| way.to).filter(can_follow) {
                let own: &mut Vec<_> = &mut onward[directed_lane.index()];
                own.extend((!own.contains(&next)).then_some(next));
            }
        }
        let range = ranges(network, &drivable, &onward);
        let (mut places, mut entrances, mut total) = (Vec::new(), Vec::new(), 0.0);
        for &directed_lane in drivable
            .iter()
            .filter(|directed_lane| is_wide(network, **directed_lane, network[directed_lane.lane].middle()))
        {
            total += length(network, directed_lane);
            places.push((total, directed_lane));
            let is_branch =
                network.branches(directed_lane.lane).iter().any(|branch| branch.end == directed_lane.entrance());
            let is_at_edge = network.predecessors(directed_lane).next().is_none() && !is_branch;
            let entrance = network[directed_lane.lane].range[directed_lane.entry as usize];
            entrances.extend((is_at_edge && is_wide(network, directed_lane, entrance)).then_some(directed_lane));
        }
        let (starts, rng) = (good_starts(network, drivable, &range), Rng::with_seed(seed));
        Self { visits: vec![0; onward.len()], onward, range, starts, places, entrances, rng }
    }

    /// Returns `None` on a map without a drivable lane.
    pub fn start(&mut self) -> Option<DirectedLane> {
        self.least_visited(self.starts.clone())
    }

    /// Returns a directed lane and a fraction of its length, with every metre of lane as likely as any other.
    pub fn anywhere(&mut self) -> Option<(DirectedLane, f64)> {
        let drawn = self.places.last()?.0 * self.rng.f64();
        let (_, directed_lane) = self.places.get(self.places.partition_point(|(end, _)| *end < drawn))?;
        Some((*directed_lane, self.rng.f64()))
    }

    pub fn entrance(&mut self) -> Option<DirectedLane> {
        self.rng.choice(&self.entrances).copied()
    }

    pub fn onward(&self, directed_lane: DirectedLane) -> &[DirectedLane] {
        &self.onward[directed_lane.index()]
    }

    /// Returns how far a car can drive from a directed lane's entrance.
    pub fn range(&self, directed_lane: DirectedLane) -> f64 {
        self.range[directed_lane.index()]
    }

    /// Returns the ways on that do not branch off before an s.
    fn choices(&self, network: &Network, directed_lane: DirectedLane, s: f64) -> Vec<DirectedLane> {
        let is_ahead = |next: &DirectedLane| {
            network.transition(directed_lane, *next).is_some_and(|way| directed_lane.reaches([s, way.leave]))
        };
        self.onward[directed_lane.index()].iter().copied().filter(is_ahead).collect()
    }

    /// Picks any way on from an s, which may lead off the map.
    pub fn any_next(
        &mut self,
        network: &Network,
        directed_lane: DirectedLane,
        s: f64,
    ) -> Result<DirectedLane, DeadEnd> {
        let mut choices: Vec<_> = self.choices(network, directed_lane, s).into_iter().map(Some).collect();
        // A main road may leave the map beyond its branches.
        let leaves_partway = |next: &Option<DirectedLane>| {
            next.and_then(|next| network.transition(directed_lane, next))
                .is_some_and(|way| way.leave != network.s_at(directed_lane.exit()))
        };
        if !choices.is_empty() && choices.iter().all(leaves_partway) {
            choices.push(None);
        }
        self.rng.choice(choices).flatten().ok_or_else(|| DeadEnd::after(network, directed_lane))
    }

    /// Keeps clear of dead ends for as long as the map allows.
    pub fn next(&mut self, network: &Network, directed_lane: DirectedLane, s: f64) -> Result<DirectedLane, DeadEnd> {
        let mut choices = self.choices(network, directed_lane, s);
        if choices.iter().any(|next| self.range[next.index()].is_infinite()) {
            choices.retain(|next| self.range[next.index()].is_infinite());
        }
        self.least_visited(choices).ok_or_else(|| DeadEnd::after(network, directed_lane))
    }

    fn least_visited(&mut self, mut choices: Vec<DirectedLane>) -> Option<DirectedLane> {
        self.rng.shuffle(&mut choices);
        let choice = choices.into_iter().min_by_key(|directed_lane| self.visits[directed_lane.index()])?;
        self.visits[choice.index()] += 1;
        Some(choice)
    }
}

/// Returns whether a car fits on a lane at an s.
pub fn is_wide(network: &Network, directed_lane: DirectedLane, s: f64) -> bool {
    let [right, left] = network.edges(directed_lane.lane, s);
    right.distance(left) >= NARROWEST
}

fn length(network: &Network, directed_lane: DirectedLane) -> f64 {
    let [start, end] = network[directed_lane.lane].range;
    end - start
}

/// Works back from the dead ends. A lane that is never reached leads to a circuit.
fn ranges(network: &Network, drivable: &[DirectedLane], onward: &[Vec<DirectedLane>]) -> Vec<f64> {
    let mut range = vec![f64::INFINITY; onward.len()];
    let mut unsettled: Vec<_> = onward.iter().map(Vec::len).collect();
    let mut ready: Vec<_> =
        drivable.iter().copied().filter(|directed_lane| unsettled[directed_lane.index()] == 0).collect();
    while let Some(directed_lane) = ready.pop() {
        let beyond = onward[directed_lane.index()].iter().map(|next| range[next.index()]).fold(0.0, f64::max);
        range[directed_lane.index()] = length(network, directed_lane) + beyond;
        for before in
            sources(network, directed_lane).into_iter().filter(|before| onward[before.index()].contains(&directed_lane))
        {
            unsettled[before.index()] -= 1;
            if unsettled[before.index()] == 0 {
                ready.push(before);
            }
        }
    }
    range
}

/// Returns the directed lanes that promise a long drive, outside junctions where there are such.
fn good_starts(network: &Network, mut directed_lanes: Vec<DirectedLane>, range: &[f64]) -> Vec<DirectedLane> {
    directed_lanes.retain(|directed_lane| length(network, *directed_lane) > 0.0);
    let prefer = |directed_lanes: &mut Vec<DirectedLane>, is_better: &dyn Fn(&DirectedLane) -> bool| {
        if directed_lanes.iter().any(is_better) {
            directed_lanes.retain(is_better);
        }
    };
    prefer(&mut directed_lanes, &|directed_lane| {
        is_wide(network, *directed_lane, network[directed_lane.lane].middle())
    });
    let longest = directed_lanes.iter().map(|directed_lane| range[directed_lane.index()]).fold(0.0, f64::max);
    prefer(&mut directed_lanes, &|directed_lane| range[directed_lane.index()] >= longest / 2.0);
    prefer(&mut directed_lanes, &|directed_lane| network[directed_lane.lane].junction.is_none());
    directed_lanes
}
